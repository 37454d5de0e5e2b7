import releaseVariant from '@jitl/quickjs-wasmfile-release-sync'
import {
  type QuickJSEmscriptenModule,
  type EmscriptenModuleLoaderOptions,
  type JSModuleLoadResult,
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core'
import type { EngineSetup } from '../protocol'
import type { Source } from '../types'
import { Wasm, type WasmImports } from '../wasm'
import { CappedMemory } from './memory'
import { type Failure, HOST_MODULE, Modules } from './modules'
import { Snapshot } from './snapshot'
import { utcOffsetSeconds } from './timezone'

/** About 3,000 frames. */
const STACK_BYTES = 512 * 1024
/** Limits are checked between batches too: jobs that run no bytecode are never interrupted. */
const JOBS_PER_BATCH = 100

/** Most runs use one of these, and what is loaded before the snapshot costs a run nothing. */
const PRELOADED = [HOST_MODULE, './console.js', './random.js']

/** Where this build of the engine imports C's `localtime`, and where `tm_gmtoff` is in its result. */
const LOCALTIME = { module: 'a', name: 'm', offsetField: 36 }

/** The stock variant goes through `import()` for each instance, which is slow even when cached. */
const moduleLoader = releaseVariant.importModuleLoader()
const variant = { ...releaseVariant, importModuleLoader: () => moduleLoader }

/** A guest's text, not yet copied out of the engine, so that its size can be checked first. */
export interface GuestText {
  length: number
  read(): string
}

/** Serves the one function through which a guest reaches out. Text crosses as JSON. */
export type Bridge = (operation: string, text: GuestText) => string

/**
 * One QuickJS instance, which serves one run at a time and is then reset or dropped. It is never
 * disposed: that aborts on valid code.
 */
export class Engine {
  readonly memory = new CappedMemory()
  modules: Modules
  timezone = 'UTC'
  private bridge?: Bridge
  private shouldStop?: () => boolean
  private snapshot?: Snapshot
  private vm!: QuickJSContext
  private emscripten!: QuickJSEmscriptenModule
  private kernel!: QuickJSHandle

  private constructor(private readonly shared: EngineSetup['modules']) {
    this.modules = this.createModules()
  }

  static async create({ wasm, modules }: EngineSetup): Promise<Engine> {
    const engine = new Engine(modules)
    const emscriptenModule = {
      wasmMemory: engine.memory,
      instantiateWasm: (imports: WasmImports, done: (instance: object) => void) => {
        engine.replaceLocaltime(imports)
        done(new Wasm.Instance(wasm, imports))
      },
      postRun: (module: QuickJSEmscriptenModule) => (engine.emscripten = module),
      // An abort also throws, which is how it gets reported.
      printErr: () => undefined,
    } as EmscriptenModuleLoaderOptions
    const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { emscriptenModule }))
    engine.boot(quickjs.newContext())
    return engine
  }

  connect(bridge: Bridge, shouldStop: () => boolean): void {
    this.bridge = bridge
    this.shouldStop = shouldStop
  }

  /** Rules out a reset. An engine that was unwound has a stack pointer that no snapshot holds. */
  spoil(): void {
    this.snapshot = undefined
  }

  /** Makes the engine what it was before its first run. Returns false if a new one is needed. */
  reset(): boolean {
    this.bridge = this.shouldStop = undefined
    this.modules = this.createModules()
    return !this.memory.exhausted && (this.snapshot?.restore() ?? false)
  }

  runScript({ file, code }: Source): void {
    this.settle(this.vm.evalCode(this.ensureRoom(code), file, { type: 'global' }))
  }

  /** Calls an export of guest/kernel.js. */
  callKernel(name: 'start' | 'deliver', ...texts: string[]): void {
    const args = texts.map((text) => this.newString(text))
    const result = this.vm.callMethod(this.kernel, name, args)
    for (const arg of args) arg.dispose()
    this.settle(result)
  }

  /** Runs some of the pending promise jobs. Returns false if there were none. */
  runJobs(): boolean {
    if (!this.vm.runtime.hasPendingJob()) return false
    const { error } = this.vm.runtime.executePendingJobs(JOBS_PER_BATCH)
    if (error) this.settle({ error })
    return true
  }

  private boot(vm: QuickJSContext): void {
    this.vm = vm
    vm.runtime.setMaxStackSize(STACK_BYTES)
    vm.runtime.setModuleLoader(
      (file) => this.readModule(file),
      (importer, specifier) => this.modules.resolve(specifier, importer),
    )
    vm.runtime.setInterruptHandler(() => false)
    // An ordinary interrupt only rejects the async function that it hits, and the caller goes on.
    // Throwing from below the bindings unwinds the whole engine, which is of no more use anyway.
    this.emscripten.callbacks.shouldInterrupt = () => {
      if (!this.shouldStop?.()) return 0
      this.spoil()
      throw new Error('the run has ended')
    }
    const bridge = vm.newFunction('bridge', (operation, text) => this.cross(operation, text))
    const load = vm.newFunction('load', (file) => this.importNow(vm.getString(file)))
    vm.setProp(vm.global, 'bridge', bridge)
    vm.setProp(vm.global, 'load', load)
    this.kernel = vm.unwrapResult(this.importNow('./kernel.js'))
    for (const specifier of [...PRELOADED, ...this.shared.keys()]) {
      vm.unwrapResult(this.importNow(specifier))
    }
    // The bindings must keep no handle that is made after this, since a reset takes it away.
    this.snapshot = new Snapshot(this.memory)
  }

  private createModules(): Modules {
    return new Modules(this.shared, (file, code) => this.evaluateModule(file, code))
  }

  private evaluateModule(file: string, code: string): Failure | undefined {
    return this.vm.evalCode(this.ensureRoom(code), file, { type: 'module' }).error
  }

  private readModule(file: string): JSModuleLoadResult {
    const read = this.modules.read(file)
    if (typeof read === 'string') return this.ensureRoom(read)
    return { error: 'dup' in read ? read.dup() : read }
  }

  private importNow(specifier: string): ReturnType<QuickJSContext['evalCode']> {
    const code = `export * from ${JSON.stringify(specifier)}`
    return this.vm.evalCode(code, 'sandbox:loader', { type: 'module' })
  }

  private cross(operation: QuickJSHandle, text: QuickJSHandle): QuickJSHandle {
    const { vm, bridge } = this
    if (!bridge) throw new Error('the run has not started')
    const length = vm.getProp(text, 'length').consume(vm.getNumber)
    return this.newString(
      bridge(vm.getString(operation), { length, read: () => vm.getString(text) }),
    )
  }

  private newString(text: string): QuickJSHandle {
    return this.vm.newString(this.ensureRoom(text))
  }

  /** The bindings copy text in without checking that the allocation worked, so it is tried first. */
  private ensureRoom(text: string): string {
    const pointer = this.emscripten._malloc(Buffer.byteLength(text) + 1)
    if (pointer === 0) throw new RangeError('out of memory')
    this.emscripten._free(pointer)
    return text
  }

  /** Hands an uncaught error to the guest to describe: doing it from here would run guest code. */
  private settle(
    result: { error: QuickJSHandle } | { error?: undefined; value: QuickJSHandle },
  ): void {
    if (result.error) this.vm.callMethod(this.kernel, 'fail', [result.error])
    else result.value.dispose()
  }

  /** QuickJS asks `localtime` for nothing but the offset, and builds all of `Date` on that. */
  private replaceLocaltime(imports: WasmImports): void {
    const localtime = (seconds: bigint, result: number): void => {
      const offset = utcOffsetSeconds(this.timezone, Number(seconds) * 1000)
      new DataView(this.memory.buffer).setInt32(result + LOCALTIME.offsetField, offset, true)
    }
    imports[LOCALTIME.module] = { ...imports[LOCALTIME.module], [LOCALTIME.name]: localtime }
  }
}
