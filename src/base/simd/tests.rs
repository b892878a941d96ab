use super::bytes::{Bytes, LANES, Sums};
use super::{Simd, Vectors, call_with_vectors};
use crate::base::bits::ones;
use crate::base::rng::SeededRng;
use crate::base::testing::for_cases;

fn assert_works_lane_by_lane<V: Vectors>(rng: &mut SeededRng) {
    let most = rng.pick(&[2, 256]);
    let [a, b, c] = [(); 3].map(|()| Bytes::<V>::new([(); LANES].map(|()| rng.below(most) as u8)));
    let plain = |work: &dyn Fn(u8, u8) -> u8| {
        Bytes::new(std::array::from_fn(|lane| work(a.0[lane], b.0[lane])))
    };
    let (mask, bits) = (|holds: bool| u8::from(holds).wrapping_neg(), rng.below(8) as u8);
    let table: [u8; 16] = c.0[..16].try_into().unwrap();
    assert_eq!([a + b, a - b], [plain(&u8::wrapping_add), plain(&u8::wrapping_sub)]);
    assert_eq!(
        [a & b, a | b, a ^ b],
        [plain(&|a, b| a & b), plain(&|a, b| a | b), plain(&|a, b| a ^ b)]
    );
    assert_eq!([a.min(b), a.max(b)], [plain(&u8::min), plain(&u8::max)]);
    assert_eq!(
        [a.saturating_sub(b), a.and_not(b)],
        [plain(&u8::saturating_sub), plain(&|a, b| a & !b)]
    );
    assert_eq!(
        [a.equals(b), a.at_most(b)],
        [plain(&|a, b| mask(a == b)), plain(&|a, b| mask(a <= b))]
    );
    assert_eq!(a.add_signed(b), plain(&|a, b| (a as i8).saturating_add(b as i8) as u8));
    assert_eq!(a.at_most(b).select(a, b), plain(&u8::min));
    assert_eq!(a.shift_right(bits), plain(&|a, _| a >> bits));
    assert_eq!(Bytes::from_words(a.to_words()), a);
    assert_eq!(
        (a & Bytes::splat(15) | a.equals(b)).look_up(&table),
        plain(&|a, b| if a == b { 0 } else { table[usize::from(a % 16)] })
    );
    let in_halves = std::array::from_fn(|lane| c.0[lane / 16 * 16 + usize::from(a.0[lane] % 16)]);
    assert_eq!((a & Bytes::splat(15)).look_up_in_halves(c).0, in_halves);
    assert_eq!(a.swap_halves().0, std::array::from_fn(|lane| a.0[lane ^ 16]));
    assert_eq!([Bytes::<V>::ZERO.is_zero(), (a ^ b).is_zero()], [true, a == b]);
    let lone = rng.below(LANES);
    assert!(!Bytes::<V>::new(std::array::from_fn(|lane| (lane == lone).into())).is_zero());
    assert!(ones(a.equals(b).lanes().into()).eq((0..LANES).filter(|&lane| a.0[lane] == b.0[lane])));

    let mut sums = Sums::default();
    sums.add(c.0[0], a);
    sums.add(1, b);
    let sum = |lane: usize| {
        (i16::from(c.0[0]) * i16::from(a.0[lane] as i8)).wrapping_add((b.0[lane] as i8).into())
    };
    assert_eq!(sums.to_array(), std::array::from_fn(sum));

    let words = [(); LANES].map(|()| [rng.bits(), rng.bits()]);
    for (index, bytes) in Bytes::<V>::transpose(|lane| words[lane]).into_iter().enumerate() {
        assert_eq!(bytes.0, words.map(|words| words[index / 8].to_le_bytes()[index % 8]));
    }
}

#[test]
fn vectors_work_as_their_bytes_do() {
    for_cases(5, 200, |rng| {
        for simd in Simd::available() {
            let rng = &mut *rng;
            call_with_vectors!(simd, assert_works_lane_by_lane(rng: &'a mut SeededRng) -> ());
        }
    });
}
