import { render } from "preact";
import { App } from "./App";
import { labelEngineOptions } from "./labels";
import { loadHistory } from "./state/history";
import "./style/page.css";
import "./style/figures.css";
import "./style/boards.css";

labelEngineOptions();
loadHistory().then((history) => render(<App saved={history} />, document.body));
