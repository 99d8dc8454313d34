// Package check applies WGSL's rules to a tree, but for those of uniformity, and evaluates its
// constant expressions.
//
// Module-scope declarations are checked each after those that it names. An expression in error
// has the class Invalid, and nothing more is said about it or about what contains it.
package check

import (
	"context"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/constant"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Limits, each at least the specification's.
const (
	maxMembers      = 16383
	maxTypeDepth    = 255
	maxParams       = 255
	maxListedValues = 32767 // in an array's constructor
	maxTypeBytes    = 1<<32 - 1
)

// Checker checks one tree after another, and keeps its memory. The zero value is ready.
type Checker struct {
	program.Program
	messages *diag.List
	options  *front.Options

	predeclared    []predeclared // by name
	members        map[memberKey]uint32
	overrides      overrideIDs
	attributeHints [32]program.Attribute // see findAttribute
	filters        filters               // those in force
	body           body
	usage          usage

	// unevaluated is set in the operand that a constant && or || skips, where no value is an error.
	unevaluated bool
	muted       bool             // the messages are being thrown away
	values      []constant.Value // scratch
	fields      []types.Member   // scratch
}

// Check returns the program, with all that could be learned in spite of any errors. It is valid
// until the next call.
func (c *Checker) Check(ctx context.Context, tree *syntax.Tree, options *front.Options, messages *diag.List) *program.Program {
	c.reset(tree, options, messages)
	c.directives()
	for _, id := range tree.Ordered {
		if messages.Full() || ctx.Err() != nil {
			return &c.Program
		}
		c.global(id)
	}
	c.numberOverrides()
	for i := range c.Functions {
		if f := &c.Functions[i]; f.Stage != front.NoStage && !messages.Full() && ctx.Err() == nil {
			c.checkReach(f)
		}
	}
	return &c.Program
}

func (c *Checker) reset(tree *syntax.Tree, options *front.Options, messages *diag.List) {
	c.Tree, c.options, c.messages = tree, options, messages
	c.Types.Reset()
	c.Constants.Reset(&c.Types)
	c.Infos = ir.Zeroed(c.Infos, len(tree.Nodes))
	c.Attributes = append(arena.Reserve(c.Attributes[:0], len(tree.Decls)), program.Attributes{})
	c.Functions, c.Uses, c.Enabled = c.Functions[:0], c.Uses[:0], 0
	c.predeclared = ir.Zeroed(c.predeclared, tree.NumNames())
	c.filters, c.unevaluated, c.body.function = filters{}, false, nil
	c.usage.reset(len(tree.Nodes))
	clear(c.members)
	clear(c.overrides)
}

func (c *Checker) global(id syntax.ID) {
	if c.Node(id).Flags&syntax.Broken != 0 {
		return
	}
	switch n := c.Node(id); n.Kind {
	case syntax.Function:
		c.function(id)
	case syntax.Struct:
		c.structure(id)
	case syntax.Var:
		c.variable(id)
	case syntax.Override:
		c.override(id)
	case syntax.Const:
		c.attributes(id, nowhere)
		c.constDeclaration(id)
	case syntax.Alias:
		c.attributes(id, nowhere)
		c.setType(id, c.typeOf(n.A))
	case syntax.Assert:
		c.attributes(id, nowhere)
		c.assertion(id)
	}
}

// errorf reports an error about a node. For a declaration, it marks the name.
func (c *Checker) errorf(id syntax.ID, format string, args ...any) {
	c.messages.ErrorAt(c.place(id), format, c.spelled(args)...)
}

func (c *Checker) notef(id syntax.ID, format string, args ...any) {
	c.messages.NoteAt(c.place(id), format, c.spelled(args)...)
}

func (c *Checker) place(id syntax.ID) diag.Range {
	switch n := c.Node(id); {
	case n.Kind.IsDeclaration() || n.Kind == syntax.Select:
		return c.NameRange(id)
	case n.Kind == syntax.Binary || n.Kind >= syntax.Block && n.Kind <= syntax.Assert:
		return diag.Range{Start: n.Pos}
	}
	return c.Range(id)
}

// spelled replaces the types among a message's arguments with their text, and nodes with their names.
func (c *Checker) spelled(args []any) []any {
	for i, arg := range args {
		switch arg := arg.(type) {
		case types.Type:
			args[i] = c.Types.String(arg)
		case syntax.ID:
			args[i] = c.NameOf(arg)
		}
	}
	return args
}

// fail reports an error about an expression, and makes it invalid.
func (c *Checker) fail(id syntax.ID, format string, args ...any) {
	c.errorf(id, format, args...)
	c.Infos[id] = program.Info{}
}

func (c *Checker) setType(id syntax.ID, typ types.Type) {
	if typ != types.Invalid {
		c.Infos[id] = program.Info{Class: program.TypeName, Type: typ}
	}
}

// setValue makes an expression a value of a type. If that is a constant, evaluated must follow.
func (c *Checker) setValue(id syntax.ID, typ types.Type, phase program.Phase) *program.Info {
	info := c.Info(id)
	info.Class, info.Type, info.Phase = program.Value, typ, phase
	return info
}

// evaluated gives an expression its value, or reports why it has none.
func (c *Checker) evaluated(id syntax.ID, value constant.Value, err error) bool {
	switch {
	case err == nil:
		c.Infos[id].Value = value
	case c.unevaluated:
		c.Infos[id].Value = constant.Zero
	default:
		c.fail(id, "%v", err)
		return false
	}
	return true
}
