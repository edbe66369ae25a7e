//! Magic multiplication: a perfect hash from the pieces that block a slider to its attacks.
//!
//! The build script includes this file to fill the table, so it uses nothing else of the crate.

/// A power of two, so that masking an index stands in for a bounds check.
pub const TABLE_SIZE: usize = 1 << 17;

/// Steps as (files, ranks).
pub type Directions = [(i32, i32); 4];
pub const DIAGONAL: Directions = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
pub const STRAIGHT: Directions = [(1, 0), (-1, 0), (0, 1), (0, -1)];

pub static ROOK: [Magic; 64] = magics(&ROOK_FACTORS, STRAIGHT, 0);
pub static BISHOP: [Magic; 64] = magics(&BISHOP_FACTORS, DIAGONAL, ROOK[63].end());

/// The hash for one slider on one square.
#[derive(Clone, Copy)]
pub struct Magic {
    /// The squares on which a piece shortens one of the slider's rays.
    pub blockers: u64,
    factor: u64,
    shift: u32,
    start: u32,
}

impl Magic {
    #[inline(always)]
    pub fn index(&self, occupied: u64) -> usize {
        let hash = (occupied & self.blockers).wrapping_mul(self.factor) >> self.shift;
        (self.start as usize + hash as usize) % TABLE_SIZE
    }

    const fn end(&self) -> u32 {
        self.start + (1 << (64 - self.shift))
    }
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

const fn magics(factors: &[u64; 64], directions: Directions, mut start: u32) -> [Magic; 64] {
    const OUTER_RANKS: u64 = 0xff00_0000_0000_00ff;
    const OUTER_FILES: u64 = 0x8181_8181_8181_8181;
    let mut all = [Magic { blockers: 0, factor: 0, shift: 0, start: 0 }; 64];
    let mut square = 0;
    while square < 64 {
        // A piece on a ray's last square hides nothing.
        let (rank, file) = (0xff << (square / 8 * 8), 0x0101_0101_0101_0101 << (square % 8));
        let ends = (OUTER_RANKS & !rank) | (OUTER_FILES & !file);
        let blockers = slide(square, directions, 0) & !ends;
        let shift = blockers.count_zeros();
        all[square] = Magic { blockers, factor: factors[square], shift, start };
        start = all[square].end();
        square += 1;
    }
    all
}

// The factors are sparse random numbers, drawn until one had no collision. The build checks them.

#[rustfmt::skip]
const BISHOP_FACTORS: [u64; 64] = [
    0x0602880a028e0200, 0x0002085801004002, 0x1010208204402000, 0x0204040088402002,
    0x0824042100712104, 0x0022020220008000, 0x9001011010640124, 0x0000820800840404,
    0x0104881024009400, 0x0000200401004519, 0x1000080091020020, 0x2004244049800001,
    0x0420020210002100, 0x4c00082250104080, 0x0000a12401600800, 0x188040404404a020,
    0x802040c044849081, 0x00431290100a0082, 0x4b08809000820008, 0x0004042041002108,
    0x2024001220a02000, 0x0200800410140108, 0x0041082041301001, 0x0002082041008806,
    0x0002209008210410, 0x00106a01108e1200, 0x0000484204080200, 0x41c2080104004108,
    0x9200840012802000, 0x8048004122010080, 0x0402009002082100, 0x2002428001028800,
    0x004412a820401000, 0x0080880803041004, 0x0004002400208108, 0x20c8202022080080,
    0x0108020010040900, 0x00200042800100a0, 0x0022040900584804, 0x8008620022028080,
    0x102108a240081094, 0x00c4012110000800, 0x100100109000020a, 0x0000214208003082,
    0x0400021602028410, 0x08122c3800202200, 0x0820880091220484, 0x004800c100400202,
    0x1000880868840048, 0x0440804802508000, 0x81002200a4040004, 0x0008000884040400,
    0x0000081020220005, 0x4086204441020880, 0x0020080208006852, 0x0042082101020020,
    0x0080804048208800, 0x0000102208040400, 0x0104050200a40400, 0x0428884000420201,
    0x6000080008030401, 0xc01018a020010246, 0x0120a00802280840, 0x00408800a1020420,
];

#[rustfmt::skip]
const ROOK_FACTORS: [u64; 64] = [
    0x1480008240002411, 0x0240002000401004, 0x4080100080082000, 0x2080100008000480,
    0x0600145200302008, 0x0a00104200480401, 0x0880110000800200, 0x0200002201005084,
    0x0801801240002080, 0x0884401000200040, 0x0041004100102004, 0x008500100021000d,
    0x0005001008010044, 0x0046000200080410, 0x0a11000100240200, 0x90f1000080410002,
    0x00d0430024800101, 0x0020808040002001, 0x00a0820040120020, 0x0100230009005000,
    0x1000808004000800, 0x0004808002000400, 0x1000840090010208, 0x0000020000840041,
    0x0000400080008020, 0x0540100020200800, 0x0400100480200080, 0x20004022000a0010,
    0x0104080100050010, 0x0010040080020080, 0x40c0700400082201, 0x00a20042000100a4,
    0x0000400080800020, 0x4440081000202000, 0x0001001041002000, 0x5010000801801082,
    0x00c2000812000420, 0x0040020080800400, 0x1002000806001d04, 0xd4d140408a000411,
    0x0cc0004080008020, 0x00c0080030002000, 0x2020010040210014, 0x0080100009010020,
    0x0804000408008080, 0x20a2002010040400, 0x0012410882040010, 0x5300004120820014,
    0x1016402080030100, 0x00084010006004c0, 0x0000200100401100, 0x9010010008201100,
    0x0203880011008500, 0x00060008106c1200, 0x0000085002018400, 0x0600110048840200,
    0x4280009103852341, 0x0480801840002501, 0x1000200100084011, 0x2800059001002009,
    0x00a2012008100402, 0x2082001004010882, 0x2000080200900104, 0x8400102080410402,
];
