package interp

import "slices"

// tidy removes the copies that compiling one instruction at a time leaves, and gives each
// register a row.
func (c *compiler) tidy() {
	c.exportTemporaries()
	c.bypassReads()
	// Dropping a read can leave a cell unread, and its writes can then go too.
	c.dropUnused()
	c.dropUnused()
	c.allocate()
}

// steps yields every step with the index of its block.
func (c *compiler) steps(yield func(int32, *step) bool) {
	for b, block := range c.blocks {
		for i := range block {
			if !yield(int32(b), &block[i]) {
				return
			}
		}
	}
}

// exportTemporaries passes through a cell each value that another block uses.
func (c *compiler) exportTemporaries() {
	cells := make([]reg, len(c.registers))
	var exports []step
	for b, s := range c.steps {
		for i, r := range s.in {
			if c.registers[r].kind != temporary || c.registers[r].block == b {
				continue
			}
			if cells[r] == 0 {
				cells[r] = c.newRegister(register{kind: cell})
				exports = append(exports, step{kind: assign, in: []reg{r}, out: []reg{cells[r]}})
			}
			s.in[i] = cells[r]
		}
	}
	for _, export := range exports {
		home := &c.blocks[c.registers[export.in[0]].block]
		*home = append(*home, export)
	}
}

// bypassReads uses a cell in place of its copy, for as long as the cell is unchanged.
func (c *compiler) bypassReads() {
	type source struct {
		cell    reg
		version int32 // one more than the cell's when it was read; zero for no copy
	}
	sources, versions := make([]source, len(c.registers)), make([]int32, len(c.registers))
	for _, s := range c.steps {
		for i, r := range s.in {
			if from := sources[r]; from.version == versions[from.cell]+1 {
				s.in[i] = from.cell
			}
		}
		if s.kind == read && !c.registers[s.in[0]].indexed {
			sources[s.out[0]] = source{s.in[0], versions[s.in[0]] + 1}
		} else if s.kind == assign {
			versions[s.out[0]]++
		}
	}
}

// countUses returns how often each register is an input.
func (c *compiler) countUses() []int32 {
	uses := make([]int32, len(c.registers))
	for _, s := range c.steps {
		for _, r := range s.in {
			uses[r]++
		}
	}
	return uses
}

func (c *compiler) dropUnused() {
	uses := c.countUses()
	needed := func(r reg) bool { return uses[r] > 0 || c.registers[r].indexed }
	for b, block := range slices.Backward(c.blocks) {
		kept := len(block)
		for i := len(block) - 1; i >= 0; i-- {
			if s := &block[i]; s.kind == act || slices.ContainsFunc(s.out, needed) {
				kept--
				block[kept] = *s
				continue
			}
			for _, r := range block[i].in {
				uses[r]--
			}
		}
		c.blocks[b] = block[kept:]
	}
}

// allocate renames registers to rows. Temporaries share a few, which then stay in the cache.
func (c *compiler) allocate() {
	uses := c.countUses()
	// Row zero takes what is written to cells that nothing reads.
	rows := make([]reg, len(c.registers))
	c.fixed = []register{{kind: cell}}
	for r, info := range c.registers {
		if info.kind != temporary && (uses[r] > 0 || info.indexed) {
			rows[r], c.fixed = reg(len(c.fixed)), append(c.fixed, info)
		}
	}
	c.rows = len(c.fixed)
	var free, released []reg
	rename := func(list []reg, use int32) {
		for i, r := range list {
			list[i] = rows[r]
			if uses[r] -= use; uses[r] == 0 && c.registers[r].kind == temporary {
				released = append(released, rows[r])
			}
		}
	}
	for _, s := range c.steps {
		for _, r := range s.out {
			if c.registers[r].kind != temporary {
				continue
			}
			if len(free) == 0 {
				free, c.rows = append(free, reg(c.rows)), c.rows+1
			}
			rows[r], free = free[len(free)-1], free[:len(free)-1]
		}
		rename(s.out, 0)
		rename(s.in, 1)
		free, released = append(free, released...), released[:0]
		if s.kind == arithmetic {
			last := len(s.in) - 1
			s.loop, s.d = s.kernel.Loop(), int(s.out[0])*c.width
			s.a, s.b, s.c = int(s.in[0])*c.width, int(s.in[min(1, last)])*c.width, int(s.in[last])*c.width
		}
	}
}
