//! A worked example: three boards on their way through every stage. Tests compare its tables and
//! its tokens with what the stages compute.
//!
//! The board is 4 by 3, and the fleet is an `Ark` of length 3 and a `Tug` of length 2. Each line
//! has 64 bytes, and `$` is its line feed.
//!
//! ```text
//! cells           line 0     line 1     line 2
//! 0  1  2  3      . A A A    . T T .    . A . T
//! 4  5  6  7      . . . .    . . . .    . A . T
//! 8  9 10 11      T T . .    A A A .    . A . .
//!
//! line 0   ["", "Ark", "Ark", "Ark", "", "", "", "", "Tug", "Tug", "", ""]$
//! marks          ^^^    ^^^    ^^^                    ^^^    ^^^
//! gaps       <1->   <1->   <1->   <--------5--------->   <1->   <--2--->
//!
//! line 1   ["", "Tug", "Tug", "", "", "", "", "", "Ark", "Ark", "Ark", ""]$
//! marks          ^^^    ^^^                        ^^^    ^^^    ^^^
//! gaps       <1->   <1->   <----------6----------->   <1->   <1->   <1->
//!
//! line 2   ["", "Ark", "", "Tug", "", "Ark", "", "Tug", "", "Ark", "", ""]$
//! marks          ^^^        ^^^        ^^^        ^^^        ^^^
//! gaps       <1->   <--2--->   <--2--->   <--2--->   <--2--->   <--2--->
//! ```
//!
//! # 1. [`Marks`](super::Marks)
//!
//! The encoder never sees that text. It starts from the cells of the ships, and compares them with
//! one another to find the gaps. A mark's offset is 4 bytes for each cell before it, plus the bytes
//! of the marks before it.
//!
//! In these tables each line is one lane, so a vector holds the same column of all three sections.
//! The column `$` is the break, and the gap before it is the trail.
//!
//! ```text
//!            | line 0                  | line 1                  | line 2
//!            | Ark Ark Ark Tug Tug   $ | Ark Ark Ark Tug Tug   $ | Ark Ark Ark Tug Tug   $
//! cell       |   1   2   3   8   9     |   8   9  10   1   2     |   1   5   9   3   7
//! offset     |   4  11  18  41  48     |  38  45  52   4  11     |   4  26  48  15  37
//! gap before |   1   1   1   5   1   2 |   6   1   1   1   1   1 |   1   2   2   2   2   2
//! gap after  |   1   1   5   1   2     |   1   1   1   1   6     |   2   2   2   2   2
//! ```
//!
//! # 2. [`Checksum`](super::Checksum)
//!
//! The CRC of line 0 is the base, XOR the terms for an `Ark` at offsets 4, 11 and 18, and for a
//! `Tug` at 41 and 48. The other stages do not depend on this one.
//!
//! # 3. [`MatchPlan`](super::MatchPlan)
//!
//! Each mark gets the distance back to its source. A dash means that the match before it goes on
//! through it, and a distance of 0 means that it has no source. Of the separators before the mark,
//! the previous match leaves some *uncovered*, and the mark's own source *offers* some.
//!
//! ```text
//!            | line 0                  | line 1                  | line 2
//!            | Ark Ark Ark Tug Tug   $ | Ark Ark Ark Tug Tug   $ | Ark Ark Ark Tug Tug   $
//! distance   |   0   7   -   0   7   0 |  98   -   -  27   -  64 |  30  22   -  75   -  64
//! uncovered  |   1   1   -   4   1   1 |   4   -   -   0   -   0 |   0   1   -   1   -   0
//! offered    |   0   1   -   0   5   0 |   1   -   -   5   -   2 |   6   1   -   1   -   1
//! ```
//!
//! - **Line 0** has no line above it, so the break and each ship's first mark have no source. The
//!   later marks are copied from the mark before them, 7 bytes back.
//! - **Line 1** copies both ships whole from line 0. Its `Ark` is at offset 38 and the source is at
//!   4, so the distance is 64 + 38 - 4 = 98. Before that `Ark` is a gap of 6. The `Tug` covers 2 of
//!   it, since its source has 2 separators after it, which leaves 4 uncovered.
//! - **Line 2** has vertical ships whose marks alternate, so each head is a single mark, copied
//!   from line 1. The other three marks are all copied from the row above, 22 bytes back, and their
//!   matches are joined into one.
//!
//! # 4. [`Order`](super::Order)
//!
//! Each match starts before its mark, by as many separators as are both uncovered and offered. Any
//! that are still uncovered become a fill, with a distance of 4. So the `Ark` of line 1 takes one
//! separator, and a fill of three comes before it.
//!
//! The matches are then listed in the order of the text, with their starts counted from the first
//! cell of line 0. The entry at -2 is the `["` before that cell.
//!
//! ```text
//! start     -2   0   4   7  25  41  44  55  59  68  86  98 123 132 139 150 187
//! distance   0   0   0   7   4   0   7   4   0  27   4  98  64  30  75  22  64
//! ```
//!
//! # 5. [`MatchList`](super::MatchList)
//!
//! Each start is subtracted from the next to give a length, and the entries with no source are
//! spelled. These are the tokens. A `.` is a literal, and `<--->` is a match with its distance
//! below.
//!
//! ```text
//! ["", "Ark", "Ark", "Ark", "", "", "", "", "Tug", "Tug", "", ""]$
//! .........<----------------><-------------->...<---------><-->...
//!          7                 4                  7          4
//!
//! ["", "Tug", "Tug", "", "", "", "", "", "Ark", "Ark", "Ark", ""]$
//! ......<----------------><----------><-----------------------><--
//!       27                4           98                       64
//!
//! ["", "Ark", "", "Tug", "", "Ark", "", "Tug", "", "Ark", "", ""]$
//! -----><-----><---------><-----------------------------------><->
//!       30     75         22                                   64
//! ```
