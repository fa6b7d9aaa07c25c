//! Sets of the 56 rolls of three dice, with a bit for each.

/// In place of a role's index: any face will do.
pub(super) const ANY: usize = 6;

/// By three roles or [`ANY`], the rolls that hold a die for each.
pub(super) static HOLDING: [[[u64; 7]; 7]; 7] = holding();

/// The rolls of three different faces, and those with exactly two alike.
const UNLIKE: u64 = with_equal_neighbours(0);
const PAIRS: u64 = with_equal_neighbours(1);

/// How many of the 216 throws give one of these rolls.
#[inline(always)]
pub(super) fn ways(rolls: u64) -> u32 {
    rolls.count_ones() + 2 * (rolls & PAIRS).count_ones() + 5 * (rolls & UNLIKE).count_ones()
}

/// The faces of each roll, in rising order.
const FACES: [[usize; 3]; 56] = {
    let mut rolls = [[0; 3]; 56];
    let mut count = 0;
    let mut throw = 0;
    while throw < 216 {
        let faces = [throw / 36, throw / 6 % 6, throw % 6];
        if faces[0] <= faces[1] && faces[1] <= faces[2] {
            rolls[count] = faces;
            count += 1;
        }
        throw += 1;
    }
    rolls
};

const fn with_equal_neighbours(count: u8) -> u64 {
    let mut rolls = 0;
    let mut roll = 0;
    while roll < FACES.len() {
        let [low, middle, high] = FACES[roll];
        if (low == middle) as u8 + (middle == high) as u8 == count {
            rolls |= 1 << roll;
        }
        roll += 1;
    }
    rolls
}

const fn holding() -> [[[u64; 7]; 7]; 7] {
    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut table = [[[0; 7]; 7]; 7];
    // Every roll, in every order, with every choice of dice left open.
    let mut case = 0;
    while case < FACES.len() * 6 * 8 {
        let roll = case / 48;
        let order = ORDERS[case / 8 % 6];
        let mut needs = [ANY; 3];
        let mut die = 0;
        while die < 3 {
            if case >> die & 1 == 1 {
                needs[die] = FACES[roll][order[die]];
            }
            die += 1;
        }
        table[needs[0]][needs[1]][needs[2]] |= 1 << roll;
        case += 1;
    }
    table
}
