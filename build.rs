//! Fills the sliding pieces' attack table, which is too large for the compiler's constant evaluator,
//! and chooses the network to embed.

use std::{env, fs, io, path::PathBuf};

#[path = "src/chess/magic.rs"]
mod magic;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/chess/magic.rs");
    choose_network();
    let mut table = vec![0_u64; magic::TABLE_SIZE];
    let sliders = [(&magic::BISHOP, magic::DIAGONAL), (&magic::ROOK, magic::STRAIGHT)];
    for (magics, directions) in sliders {
        for (square, magic) in magics.iter().enumerate() {
            for occupied in subsets(magic.blockers) {
                let attacks = magic::slide(square, directions, occupied);
                let slot = &mut table[magic.index(occupied)];
                assert!(*slot == 0 || *slot == attacks, "the factor of square {square} collides");
                *slot = attacks;
            }
        }
    }

    let big_endian = env::var("CARGO_CFG_TARGET_ENDIAN").is_ok_and(|endian| endian == "big");
    let to_bytes = if big_endian { u64::to_be_bytes } else { u64::to_le_bytes };
    let bytes: Vec<u8> = table.into_iter().flat_map(to_bytes).collect();
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("slider-attacks.bin"), bytes)
}

/// OpenBench tests a network by building it in, which `BANYAN_NETWORK` allows.
fn choose_network() {
    println!("cargo::rerun-if-env-changed=BANYAN_NETWORK");
    let chosen = env::var("BANYAN_NETWORK").ok().filter(|path| !path.is_empty());
    println!("cargo::rustc-env=BANYAN_NETWORK={}", chosen.as_deref().unwrap_or("banyan.nnue"));
}

fn subsets(set: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(set), move |&subset| subset.checked_sub(1).map(|less| less & set))
}
