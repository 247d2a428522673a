//! Kernels that enqueue kernels.

use crate::files::with_kernel;

const SOURCE: &str = r#"
kernel void k(global int *p, int items, int waits) {
    clk_event_t never = create_user_event(), filled;
    queue_t queue = get_default_queue();
    enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(items), waits, waits ? &never : NULL, &filled,
                   ^{ p[get_global_id(0)] = get_global_id(0) + 5; });
    enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), 1, &filled, NULL, ^{ printf("%d\n", p[3]); });
}"#;

fn line(items: u32, waits: u32) -> String {
    format!("gcnlib run k.cl --global 1 zeros:4 {items} {waits} -- -cl-std=CL2.0")
}

#[test]
fn children_run_and_print() {
    assert_eq!(with_kernel(SOURCE).ok(&line(4, 0)).text(), "8\n");
}

#[test]
fn a_childs_fault_and_an_endless_wait_are_reported() {
    let sandbox = with_kernel(SOURCE);
    sandbox.fails(&line(5, 0), &["k.cl:7", "out of bounds", "[4, 0, 0]"]);
    sandbox.fails(&line(4, 1), &["wait for events that nothing will complete"]);
}

#[test]
fn a_child_has_no_heap() {
    let source = "ulong __ockl_dm_alloc(ulong);
        kernel void k(global ulong *p) {
            enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ *p = __ockl_dm_alloc(8); });
        }";
    let line = "gcnlib run k.cl --global 1 zeros:1 -- -cl-std=CL2.0";
    with_kernel(source).fails(line, &["children have no heap"]);
}
