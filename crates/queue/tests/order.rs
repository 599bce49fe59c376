//! The order of results and of errors, the bound on memory, and panics.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc;
use std::time::Duration;

use fleetgen_queue::{Sequence, SpawnError, Workers};

/// The piece that failed.
#[derive(Debug, PartialEq)]
struct Failed(u64);

impl From<SpawnError> for Failed {
    fn from(error: SpawnError) -> Self {
        panic!("{error}")
    }
}

/// What a run of 200 pieces took, and how it ended. `take` may fail a piece too.
fn run(
    threads: usize,
    make: impl Fn(u64) -> Result<(), Failed> + Sync,
    take: impl Fn(u64) -> Result<(), Failed> + Sync,
) -> (Vec<u64>, Result<(), Failed>) {
    let worker = || {
        |number, piece: &mut u64| {
            *piece = number;
            make(number)
        }
    };
    let mut taken = Vec::new();
    let ended = Workers::new(Some(threads)).unwrap().ordered(0..200, worker, |piece| {
        take(*piece)?;
        taken.push(*piece);
        Ok(())
    });
    (taken, ended)
}

fn wait_for(flag: &AtomicBool) {
    while !flag.load(SeqCst) {
        std::thread::yield_now();
    }
}

#[test]
fn pieces_are_taken_in_order_and_few_exist_at_once() {
    for threads in [1, 2, 7] {
        let taken = AtomicU64::new(0);
        let make = |number| {
            assert!(number < taken.load(SeqCst) + 3 * threads as u64);
            if number % 50 == 0 {
                std::thread::sleep(Duration::from_millis(5));
            }
            Ok(())
        };
        let take = |_| {
            taken.fetch_add(1, SeqCst);
            Ok(())
        };
        assert_eq!(run(threads, make, take), ((0..200).collect(), Ok(())));
    }
}

#[test]
fn the_error_is_that_of_the_earliest_piece_even_if_a_later_one_fails_first() {
    struct SetOnDrop<'a>(&'a AtomicBool);
    impl Drop for SetOnDrop<'_> {
        fn drop(&mut self) {
            self.0.store(true, SeqCst);
        }
    }
    let later_is_in = AtomicBool::new(false);
    let worker = || {
        // The worker of piece 21 is dropped once it has handed in its failure.
        let guard = SetOnDrop(&later_is_in);
        move |number, piece: &mut u64| {
            let guard = &guard;
            *piece = number;
            if number == 20 {
                wait_for(guard.0);
            }
            if number < 20 { Ok(()) } else { Err(Failed(number)) }
        }
    };
    let mut taken = Vec::new();
    let ended = Workers::new(Some(2)).unwrap().ordered(0..200, worker, |piece| {
        taken.push(*piece);
        Ok(())
    });
    assert_eq!((taken, ended), ((0..20).collect(), Err(Failed(20))));
}

#[test]
fn nothing_is_taken_after_the_taker_fails() {
    for threads in [1, 4] {
        let fails_at = |bad| move |number| if number == bad { Err(Failed(bad)) } else { Ok(()) };
        assert_eq!(run(threads, fails_at(31), fails_at(30)), ((0..30).collect(), Err(Failed(30))));
    }
}

#[test]
fn a_panic_reaches_the_caller_and_leaves_nobody_waiting() {
    for in_taker in [false, true] {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let step = |panics: bool| {
                move |number| {
                    if panics && number == 10 {
                        // The others have time to fill the queue and wait for room.
                        std::thread::sleep(Duration::from_millis(20));
                        panic!("piece 10");
                    }
                    Ok(())
                }
            };
            let work = || run(4, step(!in_taker), step(in_taker));
            sender.send(catch_unwind(AssertUnwindSafe(work))).unwrap();
        });
        let ended = receiver.recv_timeout(Duration::from_secs(120)).expect("the queue hangs");
        assert_eq!(ended.unwrap_err().downcast_ref(), Some(&"piece 10"));
    }
}

#[test]
fn sequences_are_taken_at_the_same_time_and_each_in_order() {
    let started = &[AtomicBool::new(false), AtomicBool::new(false), AtomicBool::new(false)];
    let mut taken = [Vec::new(), Vec::new(), Vec::new()];
    let sequences = taken.iter_mut().enumerate().map(|(index, taken)| Sequence {
        pieces: 0..100 * (index as u64 + 1),
        take: move |piece: &mut (usize, u64)| {
            started[index].store(true, SeqCst);
            started.iter().for_each(wait_for);
            taken.push(*piece);
            Ok::<_, Failed>(())
        },
    });
    let worker = |index| {
        move |number, piece: &mut (usize, u64)| {
            *piece = (index, number);
            Ok(())
        }
    };
    Workers::new(Some(4)).unwrap().each_ordered(sequences.collect(), worker).unwrap();
    for (index, taken) in taken.into_iter().enumerate() {
        assert!(taken.into_iter().eq((0..100 * (index as u64 + 1)).map(|number| (index, number))));
    }
}

#[test]
fn a_failure_in_one_sequence_stops_an_endless_other() {
    let sequences = [0, 1].map(|_| Sequence { pieces: 0..u64::MAX, take: |_: &mut ()| Ok(()) });
    let worker = |index| {
        move |number, _: &mut ()| if index == 1 && number == 9 { Err(Failed(9)) } else { Ok(()) }
    };
    assert_eq!(
        Workers::new(Some(3)).unwrap().each_ordered(sequences.into(), worker),
        Err(Failed(9))
    );
}
