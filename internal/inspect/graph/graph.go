// Package graph draws a function's blocks and data flow in Graphviz's DOT language.
package graph

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// DOT draws the function that has that entry point name, debug name or id, such as "%12".
// An empty name means the first entry point, or else the first function with a body.
func DOT(m *ir.Module, name string) (string, error) {
	d := drawing{m: m, printer: asm.NewPrinter(m, asm.Style{}), drawn: make([]bool, m.Len()), lastUser: make([]ir.ID, m.Len())}
	f, err := find(m, name)
	if err != nil {
		return "", err
	}
	d.function(f)
	return d.String(), nil
}

func find(m *ir.Module, name string) (*ir.Function, error) {
	var entry ir.ID
	for _, id := range m.Sections[ir.EntryPoints] {
		if entry == 0 && m.Op(id) == grammar.OpEntryPoint && (name == "" || m.Text(id, 2) == name) {
			entry = m.Arg(id, 1)
		}
	}
	index, raw := ir.NewIndex(m), asm.NewPrinter(m, asm.Style{RawIDs: true})
	for _, f := range m.Functions {
		debugName := index.Name(f.ID)
		plain, _, _ := strings.Cut(debugName, "(") // glslang adds the parameter types
		named := name == "" || name == debugName || name == plain || name == raw.Ref(f.ID)
		if len(f.Blocks) > 0 && (f.ID == entry || entry == 0 && named) {
			return f, nil
		}
	}
	if name == "" {
		return nil, errors.New("the module has no function to draw")
	}
	return nil, fmt.Errorf("the module defines no function named %q", name)
}

const (
	valueStyle   = `fillcolor="#e3eefc"`
	memoryStyle  = `fillcolor="#fdf0d5"`
	controlStyle = `fillcolor="#333333", fontcolor=white`

	dataEdge      = `color="#2f6fc0"`
	orderEdge     = `color="#999999", style=dotted, arrowhead=none`
	branchEdge    = `penwidth=2.2, weight=4`
	structureEdge = `color="#999999", fontcolor="#777777", style=dashed`
)

type drawing struct {
	strings.Builder
	m        *ir.Module
	printer  *asm.Printer
	isListed bool    // the function is too large for a node for each instruction
	drawn    []bool  // by ID: it has a node
	lastUser []ir.ID // by ID: where its latest edge went
}

func (d *drawing) linef(format string, args ...any) { fmt.Fprintf(d, format+"\n", args...) }

func (d *drawing) function(f *ir.Function) {
	d.linef("digraph {\n  label=%s; labelloc=t; fontname=Helvetica; ranksep=0.25; nodesep=0.3;", quote(d.printer.Instruction(f.ID)))
	d.linef(`  node [shape=box, style="filled,rounded", penwidth=0.5, fontname=Helvetica, fontsize=10, height=0.25, margin="0.08,0.03"];`)
	d.linef("  edge [arrowsize=0.6, fontname=Helvetica, fontsize=9];")
	if d.isListed = countInstructions(d.m, f) > maxNodes; d.isListed {
		d.linef("  nslimit=4; nslimit1=4; mclimit=0.25;") // which bound the layout's searches
	}
	for _, id := range f.Params {
		d.node(id, valueStyle)
	}
	for i := range f.Blocks {
		if d.isListed {
			d.listing(&f.Blocks[i])
		} else {
			d.block(&f.Blocks[i])
		}
	}
	var cfg ir.CFG
	cfg.Build(d.m, f)
	for i := range f.Blocks {
		d.dataFlow(&f.Blocks[i])
		d.controlFlow(&cfg, f, int32(i))
	}
	d.linef("}")
}

// maxNodes is the most instructions that get a node each. Graphviz's time grows much faster than their number.
const maxNodes = 160

func countInstructions(m *ir.Module, f *ir.Function) (count int) {
	for _, b := range f.Blocks {
		for _, id := range b.Insts {
			if !ir.IsLine(m.Op(id)) {
				count++
			}
		}
	}
	return count
}

// listing draws a block as one node that holds its text.
func (d *drawing) listing(b *ir.Block) {
	const longest = 2000 // lines; Graphviz refuses a much taller node
	lines := []string{quote(d.printer.Ref(b.Label) + ":")}
	for i, id := range b.Insts {
		switch {
		case ir.IsLine(d.m.Op(id)):
		case i < longest || id == b.Terminator():
			lines = append(lines, quote(d.printer.Instruction(id)))
		case i == longest:
			lines = append(lines, quote("..."))
		}
	}
	d.linef(`  n%d [label=%s + "\l", %s];`, b.Label, strings.Join(lines, ` + "\l" +`+"\n    "), valueStyle)
}

func (d *drawing) node(id ir.ID, style string) {
	d.drawn[id] = true
	d.linef("    n%d [label=%s, %s];", id, quote(d.printer.Instruction(id)), style)
}

// block draws a cluster, in which a dotted line joins the instructions whose order matters.
func (d *drawing) block(b *ir.Block) {
	d.linef(`  subgraph cluster_%d {`+"\n"+`    label=""; style="filled,rounded"; color="#cccccc"; fillcolor="#f8f8f8";`, b.Label)
	d.linef("    n%d [label=%s, %s];", b.Label, quote(d.printer.Ref(b.Label)), controlStyle)
	previous := b.Label
	for _, id := range b.Insts {
		switch op := d.m.Op(id); {
		case ir.IsLine(op) || op == grammar.OpSelectionMerge || op == grammar.OpLoopMerge:
			continue
		case ir.IsTerminator(op):
			d.node(id, controlStyle)
		case isOrdered(op):
			d.node(id, memoryStyle)
		default:
			d.node(id, valueStyle)
			d.linef("    n%d -> n%d -> n%d [style=invis, weight=0];", b.Label, id, b.Terminator())
			continue
		}
		d.linef("    n%d -> n%d [%s];", previous, id, orderEdge)
		previous = id
	}
	d.linef("  }")
}

func isOrdered(op grammar.Op) bool {
	info := op.Info()
	return !info.HasResult || op == grammar.OpLoad || op == grammar.OpFunctionCall || op == grammar.OpImageRead || info.Class == grammar.ClassAtomic
}

// dataFlow draws no edges from types, constants and global variables: the text names them.
func (d *drawing) dataFlow(b *ir.Block) {
	for _, id := range b.Insts {
		for _, operand := range d.m.Refs(id) {
			if d.drawn[id] && d.drawn[operand] && d.lastUser[operand] != id {
				d.lastUser[operand] = id
				d.linef("  n%d -> n%d [%s, constraint=%t];", operand, id, dataEdge, d.m.Op(id) != grammar.OpPhi)
			}
		}
	}
}

func (d *drawing) controlFlow(cfg *ir.CFG, f *ir.Function, from int32) {
	m, end := d.m, f.Blocks[from].Terminator()
	tail := end
	if d.isListed {
		tail = f.Blocks[from].Label
	}
	for _, to := range cfg.Succs(from) {
		label, text := f.Blocks[to].Label, ""
		if m.Op(end) == grammar.OpBranchConditional && m.Arg(end, 1) != m.Arg(end, 2) {
			text = fmt.Sprint(" ", label == m.Arg(end, 1))
		}
		d.linef("  n%d -> n%d [%s, label=%q, constraint=%t];", tail, label, branchEdge, text, to > from)
	}
	for i, label := range m.Refs(m.Merge(&f.Blocks[from])) {
		if cfg.Index(label) != ir.NoNode && i < 2 {
			d.linef("  n%d -> n%d [%s, label=%q];", tail, label, structureEdge, [...]string{" merge", " continue"}[i])
		}
	}
}

// quote makes a DOT string that shows the text, or the start of a long one, and means nothing else.
func quote(text string) string {
	const longest = 100
	quoted := []rune{'"'}
	for at, r := range text {
		switch {
		case at >= longest:
			return string(quoted) + `..."`
		case r == '"' || r == '\\':
			quoted = append(quoted, '\\', r)
		case r == '&':
			quoted = append(quoted, []rune("&amp;")...)
		case unicode.IsPrint(r):
			quoted = append(quoted, r)
		default:
			quoted = append(quoted, '?')
		}
	}
	return string(quoted) + `"`
}
