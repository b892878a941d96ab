//! The right to use AVX2 in [`Bytes`](super::bytes::Bytes), as a type.
//!
//! Code that works on vectors is generic over [`Vectors`]. No other module can name the type that
//! stands for AVX2, so such code runs with it only when [`Simd::with_vectors`] has called it.

use super::{Level, Simd};
use std::fmt::Debug;

/// Which instructions the operations on vectors use.
pub trait Vectors: sealed::Sealed + Copy + Debug + Default + Eq + Send + Sync + 'static {
    /// True only if this processor has AVX2.
    const AVX2: bool;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Portable {}
    impl Sealed for super::Avx2 {}
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Portable;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Avx2;

impl Vectors for Portable {
    const AVX2: bool = false;
}

impl Vectors for Avx2 {
    const AVX2: bool = true;
}

/// Work that can be done with any [`Vectors`].
pub trait VectorWork {
    type Output;

    fn run<V: Vectors>(self) -> Self::Output;
}

impl Simd {
    /// Does `work` with the best vectors of this instruction set.
    #[inline(always)]
    pub fn with_vectors<W: VectorWork>(self, work: W) -> W::Output {
        if self.level() == Level::Portable { work.run::<Portable>() } else { work.run::<Avx2>() }
    }
}

/// For tests: calls a function that is generic over [`Vectors`], with those of a [`Simd`].
#[cfg(test)]
macro_rules! call_with_vectors {
    ($simd:expr, $function:ident($($name:ident: $kind:ty),*) -> $output:ty) => {{
        struct Call<'a>(std::marker::PhantomData<&'a ()>, $($kind),*);

        impl $crate::base::simd::VectorWork for Call<'_> {
            type Output = $output;

            fn run<V: $crate::base::simd::Vectors>(self) -> $output {
                let Call(_, $($name),*) = self;
                $function::<V>($($name),*)
            }
        }

        $simd.with_vectors(Call(std::marker::PhantomData, $($name),*))
    }};
}

#[cfg(test)]
pub(crate) use call_with_vectors;
