// Rewrites a WebAssembly module so that it traps when its work or its memory passes a bound.
// A Worker cannot compile WebAssembly, so this cannot wait until run time.

import binaryen from "binaryen";

const { Features, createType, i32, none } = binaryen;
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

/**
 * Adds a call to `log_execution` to each function and loop, and has it count `steps_left` down.
 * V8 inlines it where that pays.
 *
 * @param {binaryen.Module} module
 */
function countSteps(module) {
  const left = () => module.global.get("steps_left", i32);
  module.runPasses(["log-execution"]);
  module.removeFunction("log_execution");
  const body = module.block(null, [
    module.if(module.i32.eqz(left()), module.unreachable()),
    module.global.set("steps_left", module.i32.sub(left(), module.i32.const(1))),
  ]);
  module.addFunction("log_execution", i32, none, [], body);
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
