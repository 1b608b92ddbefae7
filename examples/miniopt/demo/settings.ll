; These are weak, so a load folds only once the optimiser knows the whole program.

@gain = weak constant i32 3
@shift = weak constant i32 1
@gamma = constant double 2.2
