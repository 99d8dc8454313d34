// Package check resolves names and types in a GLSL shader, folds its constant expressions
// and reports what the language forbids. Its result is a program.Program.
//
// An expression in error has the type types.Invalid, and nothing more is said about it
// or about what contains it: one mistake, one message.
package check

import (
	"context"
	"iter"
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/preprocess"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/target"
)

type (
	need = dialect.Need
	exts = []dialect.Extension
	expr = program.Expr
)

// Options changes what is accepted.
type Options struct {
	Target                      target.Env
	AutoLocations, AutoBindings bool
	Library                     bool // there need be no main
	KeepUncalled                bool // functions that main does not reach will be emitted
	Imports                     bool // a function that is called need have no body
	AllWarnings                 bool
	Limits                      map[string]int // by the name of a gl_Max constant, without "gl_"
	Header                      bool           // it is only a part of a shader
	Record                      *Record        // to be filled for an editor; usually nil
}

// Checked is a program with the memory that it points into. Checking into it again reuses that.
type Checked struct {
	program.Program

	variables arena.Arena[program.Variable]
	params    arena.Arena[*program.Variable]
	functions arena.Arena[program.Function]
	structs   arena.Arena[types.Struct]
	members   arena.Arena[types.Member]
	layouts   arena.Arena[types.LayoutItem]
	calls     arena.Arena[program.CallSite]
}

func (c *Checked) reset(d dialect.Dialect) {
	c.Reset(d)
	c.variables.Reset()
	c.params.Reset()
	c.functions.Reset()
	c.structs.Reset()
	c.members.Reset()
	c.layouts.Reset()
	c.calls.Reset()
}

// Checker checks one shader after another. The zero value is ready to use.
type Checker struct {
	Checked // the last shader's; a copy and not a pointer, since nearly every step touches it
	parser  syntax.Parser
	ctx     context.Context
	options Options
	source  *preprocess.Result
	list    *diag.List

	scopes
	shaderState
	functionState
	reuse reuse

	pending    []expr // operands being gathered, as a stack
	statements []program.Stmt
	candidates []candidate
	arguments  []builtin.Argument
	folder     builtin.Folder
	builtins   []builtinInstance
	claims     []claim
	unrounded  []uint64 // beside Values, and no longer than it has to be; see unrounded.go
}

// shaderState is what starts afresh with each shader.
type shaderState struct {
	directives    int // how many have been applied
	earlierErrors int // how many came before this top-level declaration
	warned, ever  dialect.ExtensionSet
	conversions   conversionRules
	defaults      [types.NumStorages]types.Layout // from declarations such as "layout(std140) uniform;"
	heapByDefault storageSet
	blockNames    map[blockName]bool
	specKeys      map[string]uint32
	subroutines   map[types.Type]*program.Function
	counters      map[uint32]uint32 // the next offset, by the binding of atomic counters
	feedback      []feedbackBuffer
	initCalls     []program.CallSite // made by the initializers of globals
	specDefaults  map[uint32]expr    // by variable
	constantIDs   map[uint32]bool
	sizeAxes      [3]*program.Variable                    // the specialization constants in the workgroup size
	specLimits    map[*builtin.Variable]*program.Variable // the built-in constants that have a constant_id
	lastLayouts   [16]foundLayout
	usedMembers   []string // of built-in blocks

	interlockSteps  int
	interlockPos    diag.Pos
	localPrototypes bool
	requalified     bool // see reuseDefinition
	unknownNames    int  // how many undeclared names have been met
}

// Check checks a shader, and leaves its program in out. That is complete only if the list has no errors.
func (c *Checker) Check(ctx context.Context, source *preprocess.Result, options Options, out *Checked, list *diag.List) {
	c.ctx, c.Checked = ctx, *out
	c.begin(source, options, list)
	for more := true; more; {
		if d := c.nextDefinition(); d != nil {
			more = c.reuseDefinition(d)
		} else {
			more = c.topLevel(c.parser.Next())
		}
	}
	c.applyDirectives(len(source.Directives))
	c.Enabled = c.ever
	if ctx.Err() == nil && list.Errors == 0 {
		c.finish()
	}
	*out = c.Checked
}

// topLevel checks what the parser has returned, and reports whether to go on.
func (c *Checker) topLevel(decl *syntax.Decl) (more bool) {
	if decl == nil || c.ctx.Err() != nil {
		return false
	}
	c.applyDirectives(decl.Directives)
	c.declaration(decl)
	c.earlierErrors = c.list.Errors
	return true
}

func (c *Checker) begin(source *preprocess.Result, options Options, list *diag.List) {
	c.reset(source.Dialect)
	c.Exprs = arena.Reserve(c.Exprs, len(source.Tokens)/2)
	c.Stmts = arena.Reserve(c.Stmts, len(source.Tokens)/8)
	c.Values = arena.Reserve(c.Values, len(source.Tokens)/8)
	c.Variables = arena.Reserve(c.Variables, len(source.Tokens)/32+1)
	c.Overloads = arena.Reserve(c.Overloads, len(source.Tokens)/16)
	c.options, c.source, c.list = options, source, list
	c.shaderState, c.functionState = shaderState{usedMembers: c.usedMembers[:0]}, functionState{}
	c.resetScopes(source.Names.Len())
	c.pending, c.statements, c.builtins, c.claims = c.pending[:0], c.statements[:0], c.builtins[:0], c.claims[:0]
	c.unrounded = c.unrounded[:0]
	c.conversions, c.earlierErrors = c.conversionsAllowed(), list.Errors
	c.parser.Begin(source, list)
	c.beginReuse()
}

var pragmas = [...]struct {
	words  []string
	pragma program.Pragma
}{
	{[]string{"STDGL", "invariant", "(", "all", ")"}, program.InvariantAll},
	{[]string{"use_storage_buffer"}, program.StorageBufferClass},
	{[]string{"use_vulkan_memory_model"}, program.VulkanMemoryModel},
	{[]string{"use_variable_pointers"}, program.VariablePointers},
	{[]string{"shader_64bit_indexing"}, program.LongIndexing},
	{[]string{"promote_uint32_indices"}, program.PromoteIndices},
}

// applyDirectives brings the dialect up to the point where count directives have passed.
func (c *Checker) applyDirectives(count int) {
	for ; c.directives < count; c.directives++ {
		d := &c.source.Directives[c.directives]
		if d.Pragma != nil {
			c.pragma(d)
			continue
		}
		c.Enabled, c.warned = d.Enabled, d.Warn
		for i, bits := range d.Enabled {
			c.ever[i] |= bits
		}
		c.conversions = c.conversionsAllowed()
		clear(c.lastLayouts[:])
	}
}

func (c *Checker) pragma(d *preprocess.Directive) {
	if c.function != nil && c.Rules == dialect.OpenGL && len(d.Pragma) > 0 && (d.Pragma[0] == "optimize" || d.Pragma[0] == "debug") {
		c.errorf(d.Pos, "'#pragma %s' cannot stand inside a function", d.Pragma[0])
	}
	for _, row := range pragmas {
		if !slices.Equal(row.words, d.Pragma) {
			continue
		}
		if row.pragma == program.InvariantAll && c.Stage == front.Fragment && c.AtLeast(0, 300) {
			c.errorf(d.Pos, "'#pragma STDGL invariant(all)' is not allowed in a fragment shader")
		}
		c.Pragmas |= row.pragma
	}
}

func (c *Checker) text(name token.Name) string { return c.parser.Text(name) }

func (c *Checker) typeName(typ types.Type) string { return c.Types.Name(typ) }

// errorf reports an error, and returns the expression that stands for one.
func (c *Checker) errorf(pos diag.Pos, format string, args ...any) expr {
	c.list.Errorf(pos, format, args...)
	return expr{}
}

// errorIn is errorf for the whole of the expression whose Pos is pos.
func (c *Checker) errorIn(pos diag.Pos, format string, args ...any) expr {
	at := diag.Range{Start: pos}
	if !c.list.Full() { // or the message is dropped, and not worth a search
		at = c.parser.Extent(pos)
	}
	c.list.ErrorAt(at, format, args...)
	return expr{}
}

// unavailable reports a feature whose need is not met. The format names the feature.
func (c *Checker) unavailable(n *need, pos diag.Pos, format string, args ...any) expr {
	c.errorf(pos, format+" %s", append(args, c.Explain(n))...)
	c.source.OfferExtension(c.list, &c.Dialect, n)
	return expr{}
}

// didYouMean completes an error about a misspelt name.
func (c *Checker) didYouMean(pos diag.Pos, name string, candidates iter.Seq[string]) {
	c.list.DidYouMean(diag.Range{Start: pos}, name, candidates)
}

// lacking reports what a declaration lacks, unless it has an error, which may be a faulty attempt to give that.
func (c *Checker) lacking(pos diag.Pos, format string, args ...any) {
	if c.list.Errors == c.earlierErrors {
		c.errorf(pos, format, args...)
	}
}

// require reports whether a feature is available, and says why not if it is not.
func (c *Checker) require(n *need, pos diag.Pos, feature string) bool {
	if !c.Meets(n) {
		c.unavailable(n, pos, "%s", feature)
		return false
	}
	if n != nil && c.warned != (dialect.ExtensionSet{}) {
		c.warnIfExtended(n, pos, feature)
	}
	return true
}

// requireName is require for a name, which is put in quotes only if there is something to say.
func (c *Checker) requireName(n *need, pos diag.Pos, name string) bool {
	return c.Meets(n) && c.warned == dialect.ExtensionSet{} || c.require(n, pos, "'"+name+"'")
}

// warnIfExtended warns of a feature that only an extension with the behaviour "warn" provides.
func (c *Checker) warnIfExtended(n *need, pos diag.Pos, feature string) {
	without := c.Dialect
	for i, bits := range c.warned {
		without.Enabled[i] &^= bits
	}
	if !without.Meets(n) {
		c.list.Warnf(pos, "%s %s", feature, without.Explain(n))
	}
}

// emitsSPIRV reports whether the shader is to become a module, and is not only checked.
func (c *Checker) emitsSPIRV() bool { return c.Rules != dialect.OpenGL }

// bindless reports whether samplers and images are ordinary values.
func (c *Checker) bindless() bool {
	return c.Rules == dialect.OpenGL && c.Enabled.Has(dialect.ARB_bindless_texture)
}
