package spirv

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Finish returns the module, or the first misuse as a [*BuildError]. It adds the capabilities and
// extensions that the instructions need, a memory model if there is none, and to each entry
// point's interface the variables that it uses. The builder stays usable.
//
// Finish does not validate. In a module from [NewBuilder], the validator's errors name the
// line of Go that made the instruction.
func (b *Builder) Finish() (*Module, error) {
	if b == nil || b.m == nil {
		return nil, errZeroBuilder
	}
	m := b.snapshot()
	b.checkReferences(m)
	b.checkFunctions(m)
	if b.err != nil {
		return nil, b.err
	}
	b.followSplitBlocks(m)
	sortGlobals(m)
	slices.SortStableFunc(m.Functions, func(f, g *ir.Function) int { // declarations come first
		return cmp.Compare(min(len(f.Blocks), 1), min(len(g.Blocks), 1))
	})
	if !b.edited {
		m.Locator = siteLocator(slices.Clip(b.sites))
		for id := range m.All() {
			m.SetPos(id, diag.Pos(b.nodes[id].site))
		}
	}
	features.Declare(m)
	m.Reintern()
	return wrap(m), nil
}

// snapshot returns the module as it stands.
func (b *Builder) snapshot() *ir.Module {
	m := b.m.Clone()
	for section := range ir.NumSections {
		m.Sections[section] = b.list(section)
	}
	m.ArrangeFunctions(append(b.list(functions), b.list(tail)...))
	return m
}

// blameMakerf blames the call that made or removed an instruction, or else the one in progress.
func (b *Builder) blameMakerf(id ir.ID, format string, args ...any) {
	if site := b.node(id).site; site != 0 {
		b.blamef(b.sites[site], format, args...)
	}
	b.failf(format, args...)
}

func (b *Builder) checkReferences(m *ir.Module) {
	for id := range m.All() {
		b.checkReference(id, m.Type(id))
		for i, operand := range m.Refs(id) {
			if isInterface := m.Op(id) == grammar.OpEntryPoint && i > 1; !isInterface || !b.node(operand).removed {
				b.checkReference(id, operand)
			}
		}
	}
}

func (b *Builder) checkReference(user, id ir.ID) {
	switch n, op := b.node(id), b.m.Op(user); {
	case id == 0:
	case n.next != 0:
		if home := b.nodes[user].function; n.function != 0 && n.function != id && home != 0 && home != n.function {
			b.blameMakerf(user, "the %v uses an %v of another function", op, b.m.Op(id))
		}
	case n.removed:
		b.blameMakerf(id, "an %v still uses the %v that was removed", op, b.m.Op(id))
	case b.m.Op(id) == grammar.OpLabel:
		b.blameMakerf(id, "an %v uses this block, which was never started", op)
	case n.site != 0:
		b.blameMakerf(id, "an %v uses this forward reference, which was never replaced", op)
	default:
		b.failf("an %v uses the id %d, which the module does not define", op, b.m.Decoded(id))
	}
}

func (b *Builder) checkFunctions(m *ir.Module) {
	for _, f := range m.Functions {
		if len(f.Blocks) == 0 && b.nodes[f.ID].site != 0 {
			if _, imported := b.value(f.ID).Decoration(DecorationKindLinkageAttributes); !imported {
				b.blameMakerf(f.ID, "the function was never defined, and is not imported")
			}
		}
		for _, block := range f.Blocks {
			if !ir.IsTerminator(m.Op(block.Terminator())) {
				b.blameMakerf(block.Label, "a block has no terminator, such as a branch or a return")
			}
		}
		for _, next := range append(each(f.Blocks, func(block ir.Block) ir.ID { return block.Label }), f.End) {
			for _, stray := range m.Strays[next] {
				if !mayStandAnywhere(m.Op(stray)) && next != 0 {
					b.blameMakerf(stray, "an %v follows the end of its block", m.Op(stray))
				}
			}
		}
	}
}

// followSplitBlocks tells phis about branches that are in another block than they were.
func (b *Builder) followSplitBlocks(m *ir.Module) {
	for _, f := range m.Functions {
		for _, block := range f.Blocks {
			was := b.nodes[block.Terminator()].link
			if was == 0 || was == block.Label {
				continue
			}
			targets := m.AppendTargets(nil, block.Terminator())
			for _, target := range targets {
				for _, phi := range b.only(grammar.OpPhi, b.value(target).contents()) {
					for args := m.Args(phi); len(args) > 1; args = args[2:] {
						if args[1] == was {
							args[1] = block.Label
						}
					}
				}
			}
		}
	}
}

// sortGlobals moves each declaration above its first use, which a replacement may have upset.
func sortGlobals(m *ir.Module) {
	globals := m.Sections[ir.Globals]
	waiting, forward := make([]bool, m.Len()), make([]bool, m.Len())
	for _, id := range globals {
		waiting[id] = true
	}
	sorted := make([]ir.ID, 0, len(globals))
	var visit func(id ir.ID)
	visit = func(id ir.ID) {
		if !waiting[id] {
			return
		}
		waiting[id] = false
		if m.Op(id) == grammar.OpTypeForwardPointer {
			forward[m.Arg(id, 0)] = true
		}
		visit(m.Type(id))
		for _, operand := range m.Refs(id) {
			if m.Op(id) != grammar.OpExtInstWithForwardRefsKHR && (!forward[operand] || m.Type(id) != 0) {
				visit(operand)
			}
		}
		sorted = append(sorted, id)
	}
	for _, id := range globals {
		visit(id)
	}
	m.Sections[ir.Globals] = sorted
}
