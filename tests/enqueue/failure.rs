//! The switch between `CLK_ENQUEUE_FAILURE` and the codes of the causes, as each clang links it.

use gcnlib::emit::Space;
use gcnlib::sim::{DeviceQueue, Memory};

use crate::cases::{DEVICE_QUEUE_FULL, ENQUEUE_FAILURE, EVENT_ALLOCATION_FAILURE};
use crate::rig::ASK_FOR_CAUSES;
use crate::support::clang::Clang;
use crate::support::shipped::{Compilation, with_each_clang};
use crate::support::target;

/// A kernel and a marker meet a full pool of events, and then a full queue.
const SOURCE: &str = "
kernel void exhaust(global long *out) {
    queue_t queue = get_default_queue();
    clk_event_t event;
    while (is_valid_event(create_user_event())) {}
    out[0] = enqueue_kernel(queue, 0, ndrange_1D(1), 0, NULL, &event, ^{});
    out[1] = enqueue_marker(queue, 0, NULL, &event);
    do out[2] = enqueue_kernel(queue, 0, ndrange_1D(1), ^{}); while (out[2] == CLK_SUCCESS);
    out[3] = enqueue_marker(queue, 0, NULL, &event);
}
";

fn codes(compilation: &Compilation, switch: &str) -> Vec<i64> {
    let model = compilation.model_of_source(&[SOURCE, switch].concat());
    let program = model.compile(["exhaust"]).unwrap();
    let mut memory = Memory::new();
    let out = memory.allocate(Space::Global, &[0i64; 4]).unwrap();
    let mut call = program.call("exhaust").all(out);
    for (service, address) in DeviceQueue::new(&mut memory, 0).unwrap().services() {
        call = call.service(service, address);
    }
    call.run_in::<()>(&mut memory).unwrap();
    memory.read(out, 4).unwrap()
}

fn only_the_switch_gives_causes(clang: &Clang, gpu: &str) {
    let optimised = Compilation::new(clang, target(gpu));
    let unoptimised = Compilation {
        flags: &["-O0"],
        ..optimised.clone()
    };
    assert_eq!(codes(&optimised, ""), [ENQUEUE_FAILURE; 4]);
    assert_eq!(codes(&unoptimised, ""), [ENQUEUE_FAILURE; 4]);

    let causes = [[EVENT_ALLOCATION_FAILURE; 2], [DEVICE_QUEUE_FULL; 2]].concat();
    assert_eq!(codes(&unoptimised, ASK_FOR_CAUSES), causes);
    let weak = format!("__attribute__((weak)) {ASK_FOR_CAUSES}");
    assert_eq!(codes(&optimised, &weak), causes);
}

with_each_clang!(only_the_switch_gives_causes, 19: "gfx90a", 22: "gfx1100", 23: "gfx1201");
