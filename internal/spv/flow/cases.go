package flow

import "slices"

// caseTarget is what Regions knows of a block that a switch branches to.
type caseTarget struct {
	index      int   // in the header's successors
	fallsTo    int32 // the first block of the next case; zero, which no branch can name, for none
	fallenInto bool
}

// switchStmt adds a switch's header and its cases. They keep the order of the OpSwitch, with the
// default last, except that a case comes just before the one that it falls through to.
func (r *Regions) switchStmt(header int32) {
	succs := r.Succs(header)
	cases := r.readCases(header)
	for i, to := range succs {
		cases[i].Body = r.list(func() {
			jump := r.Jump(header, to)
			if r.add(Stmt{Kind: EdgeStmt, Jump: jump, Block: header, To: to}); jump == Next {
				r.construct(func() { r.sequence(to, 0) })
			}
		})
	}
	r.add(Stmt{Kind: BlockStmt, Block: header})
	ordered := make([]Case, 0, len(cases))
	for _, to := range slices.Concat(succs[1:], succs[:1]) {
		for first := true; to != 0 && first != r.targets[to].fallenInto; first = false {
			target := r.targets[to]
			c := cases[target.index]
			if !first {
				r.add(c.Body[0])
				c.Body = c.Body[1:]
			}
			c.FallsThrough, to = target.fallsTo != 0, target.fallsTo
			ordered = append(ordered, c)
		}
	}
	r.add(Stmt{Kind: SwitchStmt, Block: header, Cases: ordered})
}

// readCases returns a case with no body for each of a switch's successors.
func (r *Regions) readCases(header int32) []Case {
	m, succs := r.m, r.Succs(header)
	for i, to := range succs {
		r.targets[to].index = i
	}
	cases := make([]Case, len(succs))
	cases[0].Default = true
	args := m.Args(r.f.Blocks[header].Terminator())
	width := m.Width(m.Type(args[0]))
	for rest, words := args[2:], (width+31)/32; len(rest) > words; rest = rest[words+1:] {
		c := &cases[r.targets[r.Index(rest[words])].index]
		c.Values = append(c.Values, (uint64(rest[0])|uint64(rest[words-1])<<32)&(1<<width-1))
	}
	return cases
}
