import { render } from "preact";
import { App } from "./App";
import { labelEngineOptions } from "./labels";
import { loadInHand } from "./state/storage";
import "./style/page.css";
import "./style/figures.css";
import "./style/boards.css";

labelEngineOptions();
loadInHand().then((saved) => render(<App saved={saved} />, document.body));
