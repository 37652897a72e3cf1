// Rewrites a WebAssembly module so that it traps when its work or its memory passes a bound.
// A Worker cannot compile WebAssembly, so this cannot wait until run time.

import binaryen from "binaryen";

const { Block, Call, Features, Function, If, LocalSet, Loop, SideEffects } = binaryen;
const { createType, i32, none } = binaryen;
const UNBOUNDED = 2 ** 31 - 1;
/** What the engines' compilers used. With more, binaryen could write what the runtime refuses. */
const FEATURES =
  Features.MutableGlobals |
  Features.NontrappingFPToInt |
  Features.SIMD128 |
  Features.BulkMemory |
  Features.BulkMemoryOpt |
  Features.SignExt |
  Features.ExceptionHandling |
  Features.ReferenceTypes |
  Features.Multivalue |
  Features.CallIndirectOverlong;

const COUNTER = "log_execution";

/** @type {(expression: binaryen.ExpressionRef) => binaryen.ExpressionIds} */
const kindOf = binaryen.getExpressionId;

/**
 * The parts of an expression where statements can stand. A call of the counter in any other place
 * stays a call, which is only slower.
 *
 * @param {binaryen.ExpressionRef} expression
 * @returns {binaryen.ExpressionRef[]}
 */
function partsOf(expression) {
  switch (kindOf(expression)) {
    case binaryen.BlockId:
      return Block.getChildren(expression);
    case binaryen.IfId:
      return [If.getCondition(expression), If.getIfTrue(expression), If.getIfFalse(expression)];
    case binaryen.LoopId:
      return [Loop.getBody(expression)];
    case binaryen.LocalSetId:
      return [LocalSet.getValue(expression)];
    default:
      return [];
  }
}

/** @param {binaryen.ExpressionRef} expression */
function opensWithCounter(expression) {
  if (kindOf(expression) !== binaryen.BlockId) return false;
  const first = Block.getNumChildren(expression) > 0 && Block.getChildAt(expression, 0);
  return first && kindOf(first) === binaryen.CallId && Call.getTarget(first) === COUNTER;
}

/**
 * Counts `steps_left` down at each turn of a loop, and at the start of each function that calls
 * another. Nothing can run for long without one of these.
 *
 * Binaryen's pass puts a call there, and at every other start and return too. Calls would cost
 * V8 much time to compile and to run, so each is replaced by the count itself, or by nothing.
 *
 * @param {binaryen.Module} module
 */
function countSteps(module) {
  const left = () => module.global.get("steps_left", i32);
  const step = () =>
    module.block(null, [
      module.if(module.i32.eqz(left()), module.unreachable()),
      module.global.set("steps_left", module.i32.sub(left(), module.i32.const(1))),
    ]);
  /** @type {(expression: binaryen.ExpressionRef, counts: boolean) => void} */
  const replaceCalls = (expression, counts) => {
    if (opensWithCounter(expression))
      Block.setChildAt(expression, 0, counts ? step() : module.nop());
    const isLoop = kindOf(expression) === binaryen.LoopId;
    for (const part of partsOf(expression).filter(Boolean)) replaceCalls(part, isLoop);
  };

  const functions = Array.from({ length: module.getNumFunctions() }, (_, index) =>
    module.getFunctionByIndex(index),
  ).filter((defined) => Function.getBody(defined));
  const callsAnother = functions.map(
    (defined) => binaryen.getSideEffects(Function.getBody(defined), module) & SideEffects.Calls,
  );
  module.runPasses(["log-execution"]);
  for (const [index, defined] of functions.entries())
    replaceCalls(Function.getBody(defined), callsAnother[index] !== 0);
  module.removeFunction(COUNTER);
  module.addFunction(COUNTER, i32, none, [], step());
}

/**
 * Traps where the memory would grow past `max_pages`. A mere failure to grow would not do:
 * an engine may take that for the end of a stream, and lose text without a word.
 *
 * @param {binaryen.Module} module
 */
function checkGrowth(module) {
  binaryen.setPassArgument("instrument-memory", "memory.grow");
  module.runPasses(["instrument-memory"]);
  module.removeFunction("memory_grow_pre");
  module.removeFunction("memory_grow_post");
  const operand = () => module.local.get(1, i32);
  const pages = module.i32.add(module.memory.size(), operand());
  const stop = module.block(null, [
    module.global.set("max_pages", module.i32.const(0)),
    module.unreachable(),
  ]);
  const check = module.if(module.i32.gt_u(pages, module.global.get("max_pages", i32)), stop);
  const parameters = createType([i32, i32]);
  module.addFunction(
    "memory_grow_pre",
    parameters,
    i32,
    [],
    module.block(null, [check, operand()], i32),
  );
  module.addFunction("memory_grow_post", parameters, i32, [], operand());
}

/**
 * The result exports two globals for its host to set, `steps_left` and `max_pages`.
 * After a trap, the one that is 0 was the cause.
 *
 * @param {Uint8Array} bytes
 * @returns {Uint8Array}
 */
export function withBounds(bytes) {
  const module = binaryen.readBinary(bytes);
  // oxlint-disable-next-line typescript/no-unsafe-enum-assignment -- they are flags
  module.setFeatures(FEATURES);
  for (const name of ["steps_left", "max_pages"]) {
    module.addGlobal(name, i32, true, module.i32.const(UNBOUNDED));
    module.addGlobalExport(name, name);
  }
  countSteps(module);
  checkGrowth(module);
  module.runPasses(["remove-unused-module-elements"]);
  if (!module.validate()) throw new Error("The bounded module is not valid.");
  const bounded = module.emitBinary();
  module.dispose();
  return bounded;
}
