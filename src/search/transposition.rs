//! The transposition table, which all workers share without a lock.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::{Bound, SearchError};
use crate::chess::{Board, Move};
use crate::eval::Score;
use crate::platform::{Pages, cpu};

const SLOTS: usize = 5;
const GENERATIONS: u8 = 32;

/// What an earlier search of a position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Not to be trusted, since two positions can share a key; see [`Self::legal_move`].
    pub best_move: Option<Move>,
    pub score: Score,
    pub bound: Bound,
    /// The position's static evaluation, so that it is computed once.
    pub eval: Score,
    /// From 0, for quiescence, to 255.
    pub depth: i32,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    #[inline(always)]
    pub fn legal_move(self, board: &Board) -> Option<Move> {
        self.best_move.filter(|&mv| board.is_legal(mv))
    }

    /// Never 0, which marks an empty slot.
    fn pack(self, generation: u8) -> u64 {
        let flags = (self.bound as u8 + 1) | u8::from(self.was_pv) << 2 | generation << 3;
        u64::from(self.best_move.map_or(0, Move::bits))
            | u64::from(self.score.0 as u16) << 16
            | u64::from(self.eval.0 as u16) << 32
            | u64::from(self.depth.min(255) as u8) << 48
            | u64::from(flags) << 56
    }

    #[inline(always)]
    fn unpack(bits: u64) -> Option<Self> {
        let bound = [None, Some(Bound::Exact), Some(Bound::Lower), Some(Bound::Upper)]
            [(bits >> 56 & 3) as usize]?;
        Some(Self {
            best_move: Move::from_bits(bits as u16),
            score: Score(((bits >> 16) as i16).into()),
            eval: Score(((bits >> 32) as i16).into()),
            depth: depth_of(bits),
            was_pv: bits >> 58 & 1 != 0,
            bound,
        })
    }
}

fn depth_of(bits: u64) -> i32 {
    ((bits >> 48) as u8).into()
}

/// Ties an entry to its key. If two writers tear a slot, its parts no longer match any key.
#[inline(always)]
fn seal(key: u64, bits: u64) -> u16 {
    ((key ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16
}

/// One cache line.
#[derive(Zeroable)]
#[repr(C, align(64))]
struct Bucket {
    entries: [AtomicU64; SLOTS],
    /// The low bits of each key, by which its slot is found.
    tags: [AtomicU16; SLOTS],
    seals: [AtomicU16; SLOTS],
}

impl Bucket {
    /// Looking at all slots costs less than guessing wrongly which one it is.
    #[inline(always)]
    fn slot_for(&self, key: u64) -> Option<usize> {
        let mut found = SLOTS;
        for (slot, tag) in self.tags.iter().enumerate() {
            found = select_unpredictable(tag.load(Relaxed) == key as u16, slot, found);
        }
        (found < SLOTS).then_some(found)
    }

    /// What a slot holds, if that is about this key.
    #[inline(always)]
    fn read(&self, slot: usize, key: u64) -> Option<u64> {
        let bits = self.entries[slot].load(Relaxed);
        (self.seals[slot].load(Relaxed) == seal(key, bits)).then_some(bits)
    }
}

pub struct TranspositionTable {
    buckets: Pages<Bucket>,
    /// Counts searches, so that the entries of old ones are replaced first.
    generation: u8,
}

impl TranspositionTable {
    /// An empty table. The system hands its pages over when they are first touched.
    pub fn new(mebibytes: usize) -> Result<Self, SearchError> {
        let buckets =
            Pages::zeroed(mebibytes.max(1).saturating_mul((1 << 20) / size_of::<Bucket>()))
                .map_err(|error| SearchError::Memory(mebibytes, error))?;
        Ok(Self { buckets, generation: 0 })
    }

    /// Empties the table, on all threads of the current pool.
    pub fn clear(&mut self) {
        // Long runs are written past the cache, which is faster. Short ones leave a small table in it.
        let run = (self.buckets.len() / rayon::current_num_threads().max(32)).max(1 << 15);
        self.buckets.par_chunks_mut(run).for_each(bytemuck::fill_zeroes);
        self.generation = 0;
    }

    pub fn start_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let bucket = self.bucket(key);
        Entry::unpack(bucket.read(bucket.slot_for(key)?, key)?)
    }

    #[inline]
    pub fn store(&self, key: u64, mut entry: Entry) {
        let bucket = self.bucket(key);
        let slot = match bucket.slot_for(key) {
            Some(slot) => {
                let old = bucket.read(slot, key).unwrap_or(0);
                let is_much_deeper = depth_of(old) > entry.depth + 3 + 2 * i32::from(entry.was_pv);
                if is_much_deeper && entry.bound != Bound::Exact && self.age(old) == 0 {
                    return;
                }
                entry.best_move = entry.best_move.or(Move::from_bits(old as u16));
                slot
            }
            None => self.least_worthy(bucket),
        };
        let bits = entry.pack(self.generation);
        bucket.entries[slot].store(bits, Relaxed);
        bucket.tags[slot].store(key as u16, Relaxed);
        bucket.seals[slot].store(seal(key, bits), Relaxed);
    }

    /// Starts loading a key's bucket into the cache.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch(self.bucket(key));
    }

    /// How many of a thousand slots the current search has written.
    pub fn fill(&self) -> u32 {
        let sample = self.buckets[..1000 / SLOTS].iter().flat_map(|bucket| &bucket.entries);
        sample
            .map(|entry| entry.load(Relaxed))
            .filter(|&bits| bits != 0 && self.age(bits) == 0)
            .count() as u32
    }

    fn age(&self, bits: u64) -> i32 {
        (self.generation.wrapping_sub((bits >> 59) as u8) % GENERATIONS).into()
    }

    /// The slot that is empty, or else shallowest and oldest.
    #[inline(always)]
    fn least_worthy(&self, bucket: &Bucket) -> usize {
        let mut least = i32::MAX;
        for slot in 0..SLOTS as i32 {
            let bits = bucket.entries[slot as usize].load(Relaxed);
            let worth = select_unpredictable(bits == 0, -256, depth_of(bits) - 4 * self.age(bits));
            least = least.min(worth * 8 + slot);
        }
        least.rem_euclid(8) as usize
    }

    /// The key's high bits choose the bucket; its low bits are the tag.
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: u64 = 0x1234_5678_9abc_def0;

    fn entry(depth: i32, bound: Bound) -> Entry {
        let best_move = Move::from_bits(0x170c);
        Entry { best_move, score: Score::mated_in(7), bound, eval: Score(-35), depth, was_pv: true }
    }

    #[test]
    fn an_entry_is_found_under_its_own_key_until_the_table_is_cleared() {
        let mut tt = TranspositionTable::new(1).unwrap();
        for bound in [Bound::Exact, Bound::Lower, Bound::Upper] {
            tt.store(KEY, entry(200, bound));
            assert_eq!(tt.probe(KEY), Some(entry(200, bound)));
        }
        assert_eq!(tt.probe(KEY + 1), None);
        tt.clear();
        assert_eq!(tt.probe(KEY), None);
    }

    #[test]
    fn a_torn_entry_is_not_found() {
        let tt = TranspositionTable::new(1).unwrap();
        tt.store(KEY, entry(9, Bound::Exact));
        tt.bucket(KEY).entries[0].store(entry(3, Bound::Lower).pack(0), Relaxed);
        assert_eq!(tt.probe(KEY), None);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let tt = TranspositionTable::new(1).unwrap();
        for (key, depth) in (KEY..).zip([7, 8, 2, 9, 6, 5]) {
            tt.store(key, entry(depth, Bound::Lower));
        }
        let kept: Vec<_> = (KEY..KEY + 6).filter_map(|key| Some(tt.probe(key)?.depth)).collect();
        assert_eq!(kept, [7, 8, 9, 6, 5]);
    }
}
