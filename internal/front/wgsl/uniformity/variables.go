package uniformity

import "slices"

// variables follows the values of local variables through a function. A function may have
// thousands of variables and of branches, so no step copies all the values: each works from a log of changes.
type variables struct {
	values []node // by slot: those behind pointer parameters, and then each variable that has been declared
	log    []change
	marks  []int32 // by slot: the last construct whose end has met it
	ended  int32   // how many constructs have

	merges           []merge // a stack, whose memory is kept
	open             int
	breaks, restarts int // the merges that break and continue lead to
}

type change struct {
	slot int32
	old  node
}

// merge is a point that several paths lead to. It holds the variables that have changed since it was made.
type merge struct {
	changed []merged
	index   map[int32]int // by slot, once changed is too long to search
	seen    int           // how much of the log it has taken in
	reached bool
}

type merged struct {
	slot        int32
	value, last node // of all the paths so far, and of the latest
}

// construct is the state at the start of an if, a switch, a loop or a short circuit.
type construct struct{ log, slots, open, breaks, restarts int }

func (v *variables) reset() {
	v.values, v.log, v.marks, v.ended, v.open = v.values[:0], v.log[:0], v.marks[:0], 0, 0
}

func (v *variables) declare(value node) (slot int32) {
	v.values, v.marks = append(v.values, value), append(v.marks, 0)
	return int32(len(v.values) - 1)
}

func (v *variables) set(slot int32, value node) {
	if old := v.values[slot]; old != value {
		v.log, v.values[slot] = append(v.log, change{slot, old}), value
	}
}

// undo goes back to the values at a length of the log, and returns the length that stands for them now.
func (v *variables) undo(length int) int {
	for _, c := range slices.Backward(v.log[length:]) {
		v.set(c.slot, c.old)
	}
	return len(v.log)
}

func (v *variables) begin() construct {
	return construct{len(v.log), len(v.values), v.open, v.breaks, v.restarts}
}

// end drops a construct's merges. Its part of the log shrinks to one change for each variable that outlives it.
func (v *variables) end(c construct) {
	v.open, v.breaks, v.restarts = c.open, c.breaks, c.restarts
	v.ended++
	kept := v.log[:c.log]
	for _, change := range v.log[c.log:] {
		if int(change.slot) < c.slots && v.marks[change.slot] != v.ended {
			kept, v.marks[change.slot] = append(kept, change), v.ended
		}
	}
	v.log = kept
	for _, outer := range [...]int{v.breaks, v.restarts} { // which alone a path from inside can have reached
		if outer < v.open {
			v.merges[outer].seen = min(v.merges[outer].seen, c.log)
		}
	}
}

func (v *variables) newMerge() int {
	if v.open++; v.open > len(v.merges) {
		v.merges = append(v.merges, merge{})
	}
	m := &v.merges[v.open-1]
	*m = merge{changed: m.changed[:0], seen: len(v.log)}
	return v.open - 1
}

// find returns a changed variable. One that is new had its old value on every path so far.
func (m *merge) find(c change) *merged {
	const mostSearched = 16
	if m.index == nil {
		for i := range m.changed {
			if m.changed[i].slot == c.slot {
				return &m.changed[i]
			}
		}
	} else if i, found := m.index[c.slot]; found {
		return &m.changed[i]
	}
	if m.changed = append(m.changed, merged{c.slot, c.old, c.old}); len(m.changed) > mostSearched {
		if m.index == nil {
			m.index = map[int32]int{}
		}
		for i := len(m.index); i < len(m.changed); i++ {
			m.index[m.changed[i].slot] = i
		}
	}
	return &m.changed[len(m.changed)-1]
}

// arrive adds the current path to a merge.
func (v *variables) arrive(g *graph, at int) {
	m := &v.merges[at]
	for _, c := range v.log[m.seen:] {
		switch x, now := m.find(c), v.values[c.slot]; {
		case !m.reached:
			x.value, x.last = now, now
		case x.last != now:
			x.value, x.last = g.join(x.value, now), now
		}
	}
	m.seen, m.reached = len(v.log), true
}

// resume continues from a merge, and reports whether anything leads there.
func (v *variables) resume(at int) bool {
	m := &v.merges[at]
	if !m.reached {
		return false
	}
	for _, c := range v.log[m.seen:] {
		m.find(c)
	}
	for _, x := range m.changed {
		v.set(x.slot, x.value)
	}
	return true
}
