//! The checker stands apart from the solvers. Here its folder is compiled in a crate of its own,
//! which shows it only the documented boards and rules. So it can call no solver, and none of their
//! helpers either: not by an import, and not as a method.

#[allow(dead_code, unused_imports, reason = "this crate calls only a part of it")]
#[path = "../src/check/checker/mod.rs"]
mod checker;

use boardsift::Stop;

mod lianliankan {
    pub use boardsift::lianliankan::{Board, Cell, Gravity, Holes, Move, Rules};
}

mod matrix {
    pub use boardsift::matrix::{Board, Cell};
}

/// Stand-ins for the two helpers that it takes from the lowest layer.
mod base {
    pub mod text {
        pub fn quoted(text: &str) -> &str {
            text
        }
    }

    pub mod memory {
        pub const MEGABYTE: usize = 1 << 20;

        #[derive(Default)]
        pub struct Holding<'a>(std::marker::PhantomData<&'a ()>);

        impl Holding<'_> {
            pub fn grow(&mut self, _: usize, _: Option<&crate::Stop>, get: fn() -> bool) -> bool {
                get()
            }
        }
    }
}

#[test]
fn the_checker_works_with_no_solver_in_reach() {
    let is_clearable = |board: &str, rules: &str| {
        let (board, rules) = (board.parse().unwrap(), rules.parse().unwrap());
        checker::is_clearable(&board, rules, &mut checker::Work::new(1000, &Stop::new())).unwrap()
    };
    assert!(!is_clearable("ABAB/CDCD", "") && is_clearable("ABAB/CDCD", "outside"));
    assert!(!is_clearable("AB/BA/CC", "gravity-up"));
    let corridor = "AA.M...P/########/########/########/########/########/########/########";
    assert_eq!(checker::fate(&corridor.parse().unwrap()), checker::Fate::Escapes);
}
