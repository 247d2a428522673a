//! What each of the kernels must note.

use gcnlib::CodeObject;
use gcnlib::sim::{DeviceQueue, FaultKind, Service};

use crate::rig::{Rig, SLOTS};

// The codes of OpenCL C.
const SUCCESS: i64 = 0;
const OUT_OF_RESOURCES: i64 = -5;
const INVALID_ARG_SIZE: i64 = -51;
const INVALID_EVENT_WAIT_LIST: i64 = -57;
pub const EVENT_ALLOCATION_FAILURE: i64 = -100;
pub const ENQUEUE_FAILURE: i64 = -101;
const INVALID_QUEUE: i64 = -102;
const INVALID_NDRANGE: i64 = -160;
pub const DEVICE_QUEUE_FULL: i64 = -161;
const COMPLETE: i32 = 0;
const SUBMITTED: i32 = 2;

const EVENTS: i64 = 1024;

/// What holds with anyone's functions and anyone's scheduler.
pub fn of_all(rig: Rig) {
    nesting(rig);
    grids(rig);
    assert_eq!(rig.notes("captures", 10), [13, 14, 765, 18]);
    local_arguments(rig);
    assert_eq!(
        rig.notes("wait_lists", 0),
        [1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 4]
    );
    for has_list in [0, 1] {
        assert_tree_then_last(&rig.notes("markers", has_list), 2);
    }
    assert_tree_then_last(&rig.notes("marker_in_child", 1), 2);
    assert_eq!(rig.notes("user_status", COMPLETE), [1, 2, 3]);
    profiling(rig);
}

/// What needs our functions.
pub fn of_our_functions(rig: Rig) {
    assert_eq!(rig.notes("chain", 6), [0, 1, 2, 3, 4, 5]);
    full_queue(rig);
    full_pool(rig);
    refusals(rig);
    without_default_queue(rig);
    second_queue_hangs(rig);
    event_of_another_queue(rig);
    queries(rig);
    if rig.target.code_object >= CodeObject::V5 {
        assert_eq!(inherited(rig), [16 + 40, APERTURES, HSA_QUEUE]);
    }
}

/// What needs our scheduler.
pub fn of_our_scheduler(rig: Rig) {
    assert_eq!(rig.notes("user_status", -7), [1]);
    assert_tree_then_last(&rig.notes("marker_in_child", 0), 2);
    assert_eq!(rig.notes("lone_marker", 0), [0, 0]);
    assert_eq!(fault_of(rig, "user_status", SUBMITTED), FaultKind::Hang);
}

/// What an enqueue gives that fails for this `cause`.
fn failure(rig: Rig, cause: i64) -> i64 {
    match rig.has_causes {
        true => cause,
        false => ENQUEUE_FAILURE,
    }
}

pub fn fault_of(rig: Rig, kernel: &str, argument: i32) -> FaultKind {
    let mut device = rig.device(SLOTS);
    device.launch(kernel, argument, 1);
    device.try_to_finish().unwrap_err().kind()
}

/// Every path of up to `depth` digits from 1 to 3 is noted once, and after its parent. Then -1 is.
#[track_caller]
fn assert_tree_then_last(notes: &[i64], depth: u32) {
    let (&last, tree) = notes.split_last().unwrap();
    assert_eq!(last, -1, "{notes:?}");
    for (index, path) in tree.iter().enumerate() {
        assert!(
            *path < 10 || tree[..index].contains(&(path / 10)),
            "{notes:?}"
        );
    }
    let is_path = |path: &i64| path.to_string().chars().all(|digit| "123".contains(digit));
    let mut sorted = tree.to_vec();
    sorted.sort();
    assert_eq!(
        sorted,
        Vec::from_iter((1..10i64.pow(depth)).filter(is_path))
    );
}

fn nesting(rig: Rig) {
    // One queue serves all three launches.
    let mut device = rig.device(SLOTS);
    for flags in 0..3 {
        device.launch("nested", flags, 1);
        let flags_of = |&slot: &u64| device.word(slot + 4) as i32;
        let mut stored: Vec<_> = device.taken_slots().iter().map(flags_of).collect();
        stored.sort();
        assert_eq!(stored, [0, flags]);
        let notes = device.finish();
        assert_eq!(notes[0], 0);
        assert_tree_then_last(&notes[1..], 3);
    }
}

fn grids(rig: Rig) {
    for form in 0..9 {
        let dimensions = form / 3 + 1;
        let mut expected = vec![dimensions as i64];
        for axis in 0..3 {
            let global = [70, 3, 5][axis];
            let [offset, global, local] = match form % 3 {
                _ if axis >= dimensions => [0, 1, 1],
                0 => [0, global, global.min([64, 8, 4][dimensions - 1])],
                1 => [0, global, [16, 2, 4][axis]],
                _ => [[1 << 40, 20, 300][axis], global, [16, 2, 4][axis]],
            };
            let last = global - 1;
            expected.extend([
                offset + last,
                offset,
                local,
                last % local + 1,
                last / local + 1,
            ]);
        }
        assert_eq!(rig.notes("grids", form as i32), expected, "form {form}");
    }
}

fn local_arguments(rig: Rig) {
    for with_event in [0, 1] {
        let factor = 3 + i64::from(with_event);
        let sum = |first: i64| -> i64 {
            let terms = (0..5).map(|i| (5 - i) * factor * (first + (i + 1) % 5));
            terms.sum()
        };
        let mut notes = rig.notes("local_arguments", with_event);
        notes.sort();
        assert_eq!(notes, [sum(0), sum(5)]);
    }
}

fn profiling(rig: Rig) {
    let mut device = rig.device(SLOTS);
    device.launch("profiling", 0, 1);
    device.finish();
    let pairs = device.memory.read::<[u64; 2]>(device.out + 800, 2).unwrap();
    let [alone, with_children] = pairs[0];
    assert_eq!(pairs[1], pairs[0]);
    // The model's clock moves on by 1,600 cycles when it is read, and a cycle is a nanosecond.
    assert!(0 < alone && alone < with_children, "{pairs:?}");
    assert!(with_children < 100_000 && alone % 1600 == 0, "{pairs:?}");
}

fn count(notes: &[i64], value: i64) -> u32 {
    notes.iter().filter(|&&note| note == value).count() as u32
}

/// `items` work-items enqueue at once, into `slots` slots.
pub fn crowd(rig: Rig, slots: u32, items: u32, launches: u32) {
    let mut device = rig.device(slots);
    let accepted = items.min(slots);
    for _ in 0..launches {
        device.launch("crowd", (items < EVENTS as u32).into(), items);
        let notes = device.finish();
        let counts =
            [SUCCESS, 1, failure(rig, DEVICE_QUEUE_FULL)].map(|value| count(&notes, value));
        assert_eq!(counts, [accepted, accepted, items - accepted]);
    }
}

fn full_queue(rig: Rig) {
    let notes = rig.notes("full_queue", SLOTS as i32);
    let refused = failure(rig, DEVICE_QUEUE_FULL);
    assert_eq!(notes[..3], [refused, refused, 0]);
    assert_eq!(notes[3..], [1; SLOTS as usize]);
    crowd(rig, SLOTS, 150, 1);
}

fn full_pool(rig: Rig) {
    let refused = failure(rig, EVENT_ALLOCATION_FAILURE);
    assert_eq!(
        rig.notes("full_pool", EVENTS as i32),
        [EVENTS, 0, refused, refused, 0, SUCCESS, SUCCESS, 2, 2]
    );
}

fn refusals(rig: Rig) {
    let causes = [
        &[INVALID_QUEUE][..],
        &[INVALID_NDRANGE; 6],
        &[INVALID_ARG_SIZE],
        &[OUT_OF_RESOURCES; 5],
        &[INVALID_EVENT_WAIT_LIST; 4],
        &[INVALID_QUEUE],
    ];
    let failures = causes.concat().into_iter().map(|it| failure(rig, it));
    let expected = Vec::from_iter(failures.chain([SUCCESS; 2]));
    assert_eq!(rig.notes("refusals", 0), expected);
}

fn without_default_queue(rig: Rig) {
    let mut device = rig.device(SLOTS);
    let call = rig.kernels.call("without_queue").all(device.out).all(0);
    call.run_in::<()>(&mut device.memory).unwrap();
    assert_eq!(device.finish(), [failure(rig, INVALID_QUEUE), 0]);

    let mut call = rig.kernels.call("queue_as_argument").all(device.out);
    for (service, address) in device.queue.services() {
        if service != Service::DefaultQueue {
            call = call.service(service, address);
        }
    }
    let call = call.all(device.queue.address());
    call.run_in::<()>(&mut device.memory).unwrap();
    assert_eq!(device.finish(), [1, 2]);
}

/// The scheduler serves one queue, and the parent waits for its children in the other too.
fn second_queue_hangs(rig: Rig) {
    let mut device = rig.device(SLOTS);
    let second = DeviceQueue::new(&mut device.memory, 0).unwrap();
    let mut call = rig.kernels.call("queue_as_argument").all(device.out);
    for (service, address) in device.queue.services() {
        call = call.service(service, address);
    }
    let call = call.all(second.address());
    call.run_in::<()>(&mut device.memory).unwrap();
    assert_eq!(device.try_to_finish().unwrap_err().kind(), FaultKind::Hang);
    assert_eq!(device.word(device.out), 0, "a child has run");
}

/// Its release must not free the default queue's event of the same number.
fn event_of_another_queue(rig: Rig) {
    let mut device = rig.device(SLOTS);
    device.launch("swap_event", 1, 1);
    let first = device.queue;
    device.queue = DeviceQueue::new(&mut device.memory, 0).unwrap();
    device.launch("swap_event", 1, 1);
    device.queue = first;
    device.launch("swap_event", 0, 1);
    assert_eq!(device.taken_events(), 1);
}

fn queries(rig: Rig) {
    let lanes = rig.target.wave.lanes();
    for side in [1u32, 13, 32] {
        let items = 5 * side;
        let expected = [256, lanes, items.div_ceil(lanes), items.min(lanes)];
        assert_eq!(rig.notes("queries", side as i32), expected.map(i64::from));
    }
}

const APERTURES: i64 = 0x1234_0000_5678;
const HSA_QUEUE: i64 = 0x7777_0000;

/// What a grandchild finds in its implicit arguments. The model passes no apertures and no HSA
/// queue, so the child is given some here.
pub fn inherited(rig: Rig) -> Vec<i64> {
    let mut device = rig.device(SLOTS);
    device.launch("inheritance", 0, 1);
    let arguments = device.word(device.taken_slots()[0] + 104);
    let implicit = arguments + u64::from(device.word(arguments) as u32);
    let given = [APERTURES, HSA_QUEUE];
    device.memory.write(implicit + 192, &given).unwrap();
    device.finish()
}
