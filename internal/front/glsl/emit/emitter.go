// Package emit turns a checked program into a SPIR-V module.
//
// Only the functions that the entry point reaches are emitted, and no statement that follows
// a jump. A variable that is never assigned after its initializer is just a value.
package emit

import (
	"context"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

type (
	expr = program.Expr
	stmt = program.Stmt
)

// ResourceKind is a kind of resource whose bindings can be shifted together.
type ResourceKind uint8

// The kinds of resource.
const (
	ResourceSampler ResourceKind = iota
	ResourceTexture
	ResourceImage
	ResourceUniformBuffer
	ResourceStorageBuffer
	ResourceCombinedSampler
	ResourceAccelerationStructure
	NumResourceKinds
)

// Options changes what is emitted.
type Options struct {
	Target        target.Env
	EntryPoint    string // the name that main gets; empty for "main"
	Library       bool   // export every function, and make no entry point
	AutoBindings  bool   // without it, a resource that has no binding gets zero
	AutoLocations bool   // for OpenGL, this also gives samplers locations
	// DiscardTerminates makes discard end the invocation in SPIR-V 1.6, where it would demote it.
	DiscardTerminates bool
	// CombineSamplers makes each texture a combined sampler, and drops the samplers.
	CombineSamplers bool
	// KeepVariables makes no variable a mere value, for a debugger that has only names and lines to go by.
	KeepVariables bool
	// NameValues gives a local's name to its value, if it gets no variable.
	NameValues bool
	Debug      DebugSource
	// PreserveBindings gives an automatic binding to a resource that nothing uses, too.
	PreserveBindings bool
	// BindingBase returns what is added to a resource's binding. It may be nil.
	BindingBase func(*program.Variable) uint32
	// With AutoLocations, OpenGL's uniforms count from FirstUniformLocation, unless UniformLocations has their names.
	FirstUniformLocation uint32
	UniformLocations     map[string]uint32
	KeepUncalled         bool // emit the functions that main does not reach
}

// Output is a module with the memory that it points into. Emitting into it again reuses that.
type Output struct {
	module  ir.Module
	builder ir.Builder
}

// Emitter emits one program after another. The zero value is ready to use.
type Emitter struct {
	ir.Builder
	flow     build.Flow
	features features.Deriver

	ctx     context.Context
	p       *program.Program
	options Options
	list    *diag.List
	moduleState

	variables   []variable // by index
	instances   []instance
	firstOf     []int32 // by function: one more than the index of its latest instance
	cases       []build.Case
	words       []ir.Word // operands being gathered, as a stack
	outputs     []output  // likewise, for the arguments that calls write
	ports       []ir.Word // the entry point's interface
	bindings    spans
	derived     []derivedType
	derivedHead [types.KindTensorView + 1][]int32 // by kind and index: one more than the latest entry in derived
	invocation  builtin.Invocation
}

// moduleState is what starts afresh with each module.
type moduleState struct {
	memoryModel bool
	statements  int    // emitted so far
	stretch     uint32 // counts the places where control flow joins
	specDepth   int    // above zero, operations are specialization constants
	function    *program.Function

	numeric     [numNumericTypes]ir.ID
	smallInts   [8]ir.ID
	constants   map[constantKey]ir.ID // of arrays and structs
	tables      map[ir.ID]ir.ID       // the variable that holds a constant, so that it can be indexed
	builtins    []ir.ID
	heaps       map[heapKey]ir.ID
	heapExtents map[heapExtentKey]heapExtent
	nonUniform  []ir.ID
	precise     []ir.ID
	debug       *build.Debug // nil without source-level debug information
	debugTypes  map[debugTypeKey]build.DebugType
}

// Run returns the program's module, which it makes in out. It returns nil after
// reporting something that SPIR-V, or the target, has no form for.
func (e *Emitter) Run(ctx context.Context, p *program.Program, options Options, out *Output, list *diag.List) *ir.Module {
	e.ctx, e.p, e.options, e.list = ctx, p, options, list
	e.Builder = out.builder
	e.Module = &out.module
	e.emitModule(p.Pragmas&program.VulkanMemoryModel != 0 || p.Types.HasCooperative())
	if list.Errors == 0 && !e.memoryModel && e.Declares(grammar.CapabilityVulkanMemoryModel) {
		e.emitModule(true) // a scope or a semantics has asked for it, and it changes every coherent access
	}
	out.builder = e.Builder
	if e.checkExtensionVersions(); list.Errors > 0 {
		return nil
	}
	return e.Module
}

func (e *Emitter) emitModule(memoryModel bool) {
	e.reset(memoryModel)
	if memoryModel && e.Version < grammar.V1_3 {
		e.errorf("this shader uses the Vulkan memory model, which needs SPIR-V 1.3: compile for vulkan1.1 or later")
	}
	e.declareModule()
	e.declareGlobals()
	if !e.options.Library {
		e.instanceOf(e.p.Main, nil)
	}
	if e.options.Library || e.options.KeepUncalled {
		for _, f := range e.p.Functions {
			if f.Defined && f != e.p.Main && !e.takesHandles(f) {
				e.instanceOf(f, nil)
			}
		}
	}
	for i := 0; i < len(e.instances) && e.list.Errors == 0; i++ {
		e.emitFunction(e.instances[i])
	}
	if e.list.Errors > 0 {
		return
	}
	e.sortDeclarationsFirst()
	e.assignBindings()
	if !e.options.Library {
		e.entryPoint(e.instances[0].id)
	}
	e.decorateMarked(e.nonUniform, grammar.DecorationNonUniform)
	e.decorateMarked(e.precise, grammar.DecorationNoContraction)
	e.describeGlobals()
	e.debug.Finish()
	e.declareFeatures()
}

func (e *Emitter) checkExtensionVersions() {
	for _, id := range e.Sections[ir.Extensions] {
		name := e.Text(id, 0)
		for _, row := range &grammar.ExtensionVersions {
			if row.Name == name && e.Version < row.Since {
				e.At = 0
				e.errorf("this shader uses %s, which needs SPIR-V %v or later; use --target-env=vulkan1.2 or --target-spv=spv%[2]v", name, row.Since)
			}
		}
	}
}

func (e *Emitter) reset(memoryModel bool) {
	e.Reset(e.options.Target.SPIRV)
	e.Attach(e.Module)
	e.flow.Reset(&e.Builder)
	instructions := len(e.p.Exprs) + 4*len(e.p.Stmts) // a little more than real shaders come to
	e.Grow(instructions, 5*instructions/2)
	e.Expect(instructions)
	e.moduleState = moduleState{memoryModel: memoryModel, builtins: e.builtins[:0]}
	e.variables, e.firstOf = ir.Zeroed(e.variables, len(e.p.Variables)), ir.Zeroed(e.firstOf, len(e.p.Functions))
	e.instances, e.ports, e.derived = arena.Reserve(e.instances[:0], len(e.p.Functions)), e.ports[:0], e.derived[:0]
	for kind := range e.derivedHead {
		e.derivedHead[kind] = e.derivedHead[kind][:0]
	}
}

// errorf reports, at the current position, what has no form in SPIR-V. Only the first such error counts.
func (e *Emitter) errorf(format string, args ...any) {
	if e.list.Errors == 0 {
		e.list.Errorf(e.At, format, args...)
	}
}

// gather starts a list of operands on the stack; take ends it.
func (e *Emitter) gather() int { return len(e.words) }

func (e *Emitter) push(word ir.Word) { e.words = append(e.words, word) }

// take returns the operands pushed since the mark. They are valid until the next push.
func (e *Emitter) take(mark int) []ir.Word {
	taken := e.words[mark:]
	e.words = e.words[:mark]
	return taken
}
