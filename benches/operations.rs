//! Times every operation on the raid boss. One iteration is one operation.

#[path = "workload/operations.rs"]
mod operations;
mod workload;

use criterion::{Criterion, criterion_group, criterion_main};
use std::time::Duration;
use workload::timing::time;

fn every_operation(criterion: &mut Criterion) {
    for operation in operations::ALL {
        let fresh = operation.prepare();
        let mut scenes = fresh.clone();
        criterion.bench_function(operation.name, |bencher| {
            bencher.iter_custom(|calls| {
                let batch = |done| {
                    let size = operations::UNITS.min((calls - done) as usize);
                    scenes[..size].clone_from_slice(&fresh[..size]);
                    time(|| operation.run(&mut scenes[..size])).0
                };
                (0..calls).step_by(operations::UNITS).map(batch).sum()
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .nresamples(10_000);
    targets = every_operation
}
criterion_main!(benches);
