//! Names each documented item that the second release adds, and has done its work once it compiles.
//! The method is that of the first release's program.

#![allow(dead_code, reason = "these functions only have to compile")]

use std::marker::PhantomData;

/// Compiles only if a variable has this very type, with no coercion.
macro_rules! exactly {
    ($variable:ident: $expected:ty) => {
        let _: std::marker::PhantomData<$expected> = super::type_of(&$variable);
    };
}

/// Compiles only if a type meets the bounds.
macro_rules! implements {
    ($subject:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$subject>();
    }};
}

mod core;
mod dataset;
mod play;
mod puzzle;

fn type_of<T>(_: &T) -> PhantomData<T> {
    PhantomData
}
