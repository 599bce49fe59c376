//! A program written against the first release. It is never edited.
//!
//! Each file covers one crate. Its tests check behaviour. Its module `signatures` names every item
//! that the release documents, and has done its work once it compiles. There, a function is coerced
//! to a pointer of its exact type, or, if it is generic, called from one with the same signature.
//! A pattern has `..`, and a match has `_`, only where the release leaves room for more.

use std::marker::PhantomData;

/// Compiles only if a variable has this very type, with no coercion.
macro_rules! exactly {
    ($variable:ident: $expected:ty) => {
        let _: std::marker::PhantomData<$expected> = crate::type_of(&$variable);
    };
}

/// Compiles only if a type meets the bounds.
macro_rules! implements {
    ($subject:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$subject>();
    }};
}

mod archive;
mod core;
mod dataset;
mod puzzle;
mod web;

type TestResult = Result<(), Box<dyn std::error::Error>>;

fn type_of<T>(_: &T) -> PhantomData<T> {
    PhantomData
}
