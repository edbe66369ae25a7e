//! The attacks of bishops and rooks, one line at a time.
//!
//! A multiplication gathers the six inner squares of a rank, file or diagonal into an index. The
//! tables take 10 KiB, so they stay in the cache that the network and the history compete for.

/// Steps as (files, ranks).
pub type Directions<'a> = &'a [(i32, i32)];
pub const DIAGONAL: Directions = &[(1, 1), (-1, -1), (1, -1), (-1, 1)];
pub const STRAIGHT: Directions = &[(1, 0), (-1, 0), (0, 1), (0, -1)];

const A_FILE: u64 = 0x0101_0101_0101_0101;
const C2_TO_H7: u64 = 0x0080_4020_1008_0400;

/// For each square: its rising diagonal, its falling diagonal and its rank, without itself.
static LINES: [[u64; 3]; 64] = by_square!([0; 3], |from| {
    let (rising, falling) = DIAGONAL.split_at(2);
    [slide(from, rising, 0), slide(from, falling, 0), slide(from, STRAIGHT.split_at(2).0, 0)]
});

/// By the slider's file and the blocked inner files: the whole files that it reaches.
static FILES_REACHED: [[u64; 64]; 8] = by_square!([0; 64], 8, |file| {
    by_square!(0, |inner| (slide(file, STRAIGHT, (inner as u64) << 1) & 0xff) * A_FILE)
});

/// By the slider's rank and the blocked inner ranks: the squares that it reaches on the a-file.
static RANKS_REACHED: [[u64; 64]; 8] = by_square!([0; 64], 8, |rank| {
    by_square!(0, |inner| slide(8 * rank, STRAIGHT, a_file_of(inner)) & A_FILE)
});

#[inline(always)]
pub fn bishop(from: usize, occupied: u64) -> u64 {
    let [rising, falling, _] = LINES[from];
    across_files(from, rising, occupied) | across_files(from, falling, occupied)
}

#[inline(always)]
pub fn rook(from: usize, occupied: u64) -> u64 {
    across_files(from, LINES[from][2], occupied) | along_file(from, occupied)
}

/// The line has at most one square on each file, so all its ranks can be added up without a carry.
#[inline(always)]
fn across_files(from: usize, line: u64, occupied: u64) -> u64 {
    let inner = (occupied & line).wrapping_mul(A_FILE << 1) >> 58;
    FILES_REACHED[from % 8][inner as usize] & line
}

#[inline(always)]
fn along_file(from: usize, occupied: u64) -> u64 {
    let inner = (occupied >> (from % 8) & A_FILE).wrapping_mul(C2_TO_H7) >> 58;
    RANKS_REACHED[from / 8][inner as usize] << (from % 8)
}

/// Undoes the multiplication of [`along_file`], which leaves a7 in the lowest bit and a2 in the highest.
const fn a_file_of(inner: usize) -> u64 {
    let (mut squares, mut bit) = (0, 0);
    while bit < 6 {
        squares |= (inner as u64 >> bit & 1) << (8 * (6 - bit));
        bit += 1;
    }
    squares
}

/// The squares that a slider reaches, found by walking its rays.
pub const fn slide(square: usize, directions: Directions, occupied: u64) -> u64 {
    let mut reached = 0;
    let mut ray = 0;
    while ray < directions.len() {
        let (files, ranks) = directions[ray];
        let (mut file, mut rank) = (square as i32 % 8 + files, square as i32 / 8 + ranks);
        while 0 <= file && file < 8 && 0 <= rank && rank < 8 {
            let target = 1 << (rank * 8 + file);
            reached |= target;
            if occupied & target != 0 {
                break;
            }
            (file, rank) = (file + files, rank + ranks);
        }
        ray += 1;
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree_with_walking_for_every_set_of_blockers() {
        for from in 0..64 {
            for (directions, lookup) in [(DIAGONAL, bishop as fn(_, _) -> _), (STRAIGHT, rook)] {
                let rays = slide(from, directions, 0);
                let fewer = |&subset: &u64| subset.checked_sub(1).map(|less| less & rays);
                for blockers in std::iter::successors(Some(rays), fewer) {
                    assert_eq!(lookup(from, blockers | !rays), slide(from, directions, blockers));
                }
            }
        }
    }
}
