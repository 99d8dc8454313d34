package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// copier repeats blocks, for inlining and unrolling.
type copier struct {
	twins ir.Table[ir.ID] // while blocks are being copied: what stands for an ID in the copy

	// Few instructions are pinned, so their decorations are indexed only when one is copied.
	index   ir.Index
	indexed bool
	origins ir.Table[ir.ID] // by copy: the instruction whose decorations the index has
}

func (c *copier) reset(o *Optimizer) {
	c.indexed = false
	if o.flow.Copied == nil {
		o.flow.Copied = o.copyDecorations
	}
}

// copyBlocks appends copies of the source blocks, whose operands refer to one another.
// Twins that the caller has set apply too.
func (o *Optimizer) copyBlocks(blocks, source []ir.Block) []ir.Block {
	m, twins, start := o.m, &o.copier.twins, len(blocks)
	for _, block := range source {
		twin := ir.Block{Label: m.NewLabel(), Insts: o.concat(block.Insts)}
		twins.Set(block.Label, twin.Label)
		for i, id := range block.Insts {
			twin.Insts[i] = o.copyInst(id)
			twins.Set(id, twin.Insts[i])
		}
		blocks = append(blocks, twin)
	}
	for _, block := range blocks[start:] {
		for _, id := range block.Insts {
			args := m.Args(id)
			for i, kind := range m.Kinds(id) {
				if !kind.IsID() {
					continue
				}
				args[i] = m.Resolve(args[i])
				if twin := twins.Get(args[i]); twin != 0 {
					args[i] = twin
				}
			}
		}
	}
	for _, block := range source {
		twins.Set(block.Label, 0)
		for _, id := range block.Insts {
			twins.Set(id, 0)
		}
	}
	return blocks
}

func (o *Optimizer) copyInst(id ir.ID) ir.ID {
	twin := o.m.Copy(o.m, id)
	if o.marks.Get(id) != 0 {
		o.copyDecorations(id, twin)
	}
	return twin
}

func (o *Optimizer) copyDecorations(original, twin ir.ID) {
	m, c := o.m, &o.copier
	if o.mark(twin, o.marks.Get(original)); !o.has(original, pinned) {
		return
	}
	if !c.indexed {
		c.index.Build(m)
		c.origins.Reset(m)
		c.indexed = true
	}
	if origin := c.origins.Get(original); origin != 0 {
		original = origin
	}
	c.origins.Set(twin, original)
	for d := range c.index.Decorations(original) {
		annotation := m.Copy(m, d.Inst)
		m.Args(annotation)[0] = twin
		m.Sections[ir.Annotations] = append(m.Sections[ir.Annotations], annotation)
	}
}

// wrap returns a header that makes the blocks from body up to merge a construct which a
// branch to merge can leave: a switch with only a default.
func (o *Optimizer) wrap(like, label, body, merge ir.ID) ir.Block {
	return ir.Block{Label: label, Insts: o.concat([]ir.ID{
		o.inst(like, grammar.OpSelectionMerge, 0, merge, 0),
		o.inst(like, grammar.OpSwitch, 0, o.m.ConstUint(0), body),
	})}
}

// maxDepth keeps constructs inside SPIR-V's limit of 1023 levels, with room for wraps.
const maxDepth = 1000
