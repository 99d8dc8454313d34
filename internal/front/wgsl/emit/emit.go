// Package emit makes a SPIR-V module from a checked WGSL program.
//
// Whatever WGSL defines and SPIR-V leaves undefined is spelled out: indexes are clamped, division,
// shifts and conversions are guarded, and memory starts at zero. Only what the entry points and
// the exported functions reach is made.
package emit

import (
	"context"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Emitter makes one module after another, and keeps its memory. The zero value is ready.
type Emitter struct {
	*program.Program
	b     *ir.Builder
	flow  build.Flow
	debug *build.Debug
	unit  *front.Unit

	// bound holds, by declaration, the instruction for a module-scope variable, an override, a let
	// or a parameter. For a pointer, a handle or a local variable it holds an index of memory.places.
	bound []ir.ID

	types     typeCache
	memory    memory
	functions functions
	entries   entries
	overrides overrides
	words     []ir.Word // a stack of operands

	module  *ir.Module
	builder ir.Builder
	deriver features.Deriver
}

// Emit returns the module, which is valid until the next call. After an error it returns nil.
func (e *Emitter) Emit(ctx context.Context, p *program.Program, unit *front.Unit) *ir.Module {
	e.reset(p, unit)
	e.declareOverrides()
	e.requestEntryPoints()
	if unit.Options.Library {
		e.requestExports()
	}
	for i := 0; i < len(e.functions.queue) && unit.Messages.Errors == 0 && ctx.Err() == nil; i++ {
		e.define(e.functions.queue[i])
	}
	e.finishEntryPoints()
	if unit.Messages.Errors > 0 || ctx.Err() != nil {
		return nil
	}
	e.markCoherent()
	if e.functions.imports { // SPIR-V wants them before the functions that have bodies
		slices.SortStableFunc(e.b.Functions, func(a, b *ir.Function) int { return min(len(a.Blocks), 1) - min(len(b.Blocks), 1) })
	}
	e.debug.Finish()
	e.deriver.Declare(e.module)
	return e.module
}

func (e *Emitter) reset(p *program.Program, unit *front.Unit) {
	if e.module == nil {
		e.module = ir.New(unit.Options.Target.SPIRV)
	}
	e.module.Reset(unit.Options.Target.SPIRV)
	e.module.Locator = unit.Positions
	e.Program, e.unit, e.b, e.debug = p, unit, &e.builder, nil
	e.b.Attach(e.module)
	e.b.Grow(len(p.Nodes)+64, 3*len(p.Nodes)+256)
	e.b.Expect(len(p.Nodes))
	e.flow.Reset(e.b)
	e.bound, e.words = ir.Zeroed(e.bound, len(p.Nodes)), e.words[:0]
	e.types.reset(p)
	e.memory.reset()
	e.functions.reset(p)
	e.entries.reset()
	e.overrides.reset()

	e.b.Capability(grammar.CapabilityShader)
	e.b.Add(grammar.OpSource, 0, ir.Word(grammar.SourceLanguageWGSL), 1)
	if level := unit.Options.Debug; level >= front.DebugInfo {
		e.debug = build.NewDebug(e.b, unit.Positions, unit.Name, grammar.SourceLanguageWGSL, level == front.DebugInfoWithSource)
	}
}

func (e *Emitter) requestEntryPoints() {
	var names []string
	wanted, found := e.unit.Options.Entry, false
	for _, id := range e.Decls {
		if e.Kind(id) != syntax.Function || e.Function(id).Stage == front.NoStage {
			continue
		}
		if wanted == "" || wanted == e.NameOf(id) {
			e.plainInstance(e.Function(id))
			found = true
		} else {
			names = append(names, e.NameOf(id))
		}
	}
	switch {
	case found || wanted == "" && e.unit.Options.Library:
	case names != nil:
		e.unit.Messages.Errorf(0, "there is no entry point '%s'; the shader has %s", wanted, strings.Join(names, ", "))
	default:
		e.unit.Messages.Errorf(0, "there is no entry point: mark a function @vertex, @fragment or @compute, or compile a library")
	}
}

func (e *Emitter) errorf(at syntax.ID, format string, args ...any) {
	e.unit.Messages.Errorf(e.Node(at).Pos, format, args...)
}

// at gives the instructions that follow the position of a node.
func (e *Emitter) at(id syntax.ID) { e.b.At = e.Node(id).Pos }

// named gives an instruction the name and the position of a declaration.
func (e *Emitter) named(id ir.ID, decl syntax.ID) ir.ID {
	e.b.Name(id, e.NameOf(decl))
	e.b.SetPos(id, e.Node(decl).Pos)
	return id
}

func (e *Emitter) described(id ir.ID, decl syntax.ID) build.DebugVariable {
	return build.DebugVariable{ID: id, Name: e.NameOf(decl), Pos: e.pos(decl)}
}

func (e *Emitter) pos(id syntax.ID) diag.Pos { return e.Node(id).Pos }

// pop returns the operands that were pushed on words since it had that length. They are valid
// until the next push.
func (e *Emitter) pop(mark int) []ir.Word {
	operands := e.words[mark:]
	e.words = e.words[:mark]
	return operands
}

func (e *Emitter) push(id ir.ID) { e.words = append(e.words, id) }
