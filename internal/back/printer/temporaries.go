package printer

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// glslang passes each argument, and the result of each ?:, through a variable of its own. This file takes those out.

// sighting is a store to a local variable, or a load or a call that follows one, and its block.
type sighting struct {
	inst  ir.ID
	block int32
}

// noteTemporary remembers the instructions that may belong to such a variable. A variable's link is its latest
// store and its time that store's block; a store's link is the one before.
func (pl *planner) noteTemporary(id ir.ID, b int32) {
	m := pl.m
	if m.Op(id) == grammar.OpFunctionCall {
		if pl.p.syntax.ValueArguments {
			pl.sightings = append(pl.sightings, sighting{id, b})
			pl.values.of(id).time = int32(len(pl.sightings))
		}
		return
	}
	v := pl.values.of(m.Arg(id, 0))
	switch {
	case v.state != variable || m.Op(m.Arg(id, 0)) != grammar.OpVariable:
	case m.Op(id) == grammar.OpStore:
		pl.sightings = append(pl.sightings, sighting{id, b})
		pl.values.of(id).link, pl.values.of(id).time, v.link = v.link, int32(len(pl.sightings)), id
	case v.flags&hasName == 0 && v.link != 0 && m.Op(m.Type(id)) != grammar.OpTypePointer:
		pl.sightings = append(pl.sightings, sighting{id, b})
	}
}

func (pl *planner) blockOf(store ir.ID) int32 { return pl.sightings[pl.values.of(store).time-1].block }

func (pl *planner) removeTemporaries() {
	for _, s := range pl.sightings {
		if v := pl.values.of(s.inst); v.uses == 0 && v.flags&effect == 0 {
			continue
		}
		switch pl.m.Op(s.inst) {
		case grammar.OpFunctionCall:
			pl.passValues(s)
		case grammar.OpLoad:
			if v := pl.values.of(pl.m.Arg(s.inst, 0)); v.uses == 2 && pl.blockOf(v.link) == s.block { // the store came first, or this was not noted
				pl.m.Define(s.inst, grammar.OpCopyObject, pl.m.Type(s.inst), pl.dropStore(v.link))
			} else {
				pl.makePhi(s)
			}
		}
	}
	for _, s := range pl.sightings {
		pl.values.of(s.inst).link = 0
	}
}

// dropStore returns the value that a store would have stored.
func (pl *planner) dropStore(store ir.ID) ir.ID {
	pl.values.of(store).flags &^= effect
	pl.values.of(pl.m.Arg(store, 0)).uses = 0
	return pl.m.Arg(store, 1)
}

// passValues passes a value in place of a variable that was just given it, if the callee only reads it.
func (pl *planner) passValues(call sighting) {
	m := pl.m
	for i, param := range pl.summaries[m.Arg(call.inst, 0)].function.Params {
		arg := m.Arg(call.inst, 1+i)
		v := pl.values.of(arg)
		if m.Op(arg) == grammar.OpVariable && v.state == variable && v.uses == 2 && v.link != 0 && pl.values.of(param).flags&written == 0 &&
			pl.blockOf(v.link) == call.block && pl.values.of(v.link).time < pl.values.of(call.inst).time &&
			(v.flags&hasName == 0 || pl.p.index.Name(arg) == "param") {
			m.Args(call.inst)[1+i] = pl.dropStore(v.link)
		}
	}
}

// makePhi replaces a variable that both arms of a selection set, and that is read only where they meet.
func (pl *planner) makePhi(load sighting) {
	m, r := pl.m, &pl.regions
	v, preds := pl.values.of(m.Arg(load.inst, 0)), r.Preds(load.block)
	stores := [...]ir.ID{v.link, pl.values.of(v.link).link}
	if v.uses != 3 || stores[1] == 0 || len(preds) != 2 || r.Nodes[load.block].Kind == flow.Loop || isAggregate(m, m.Type(load.inst)) {
		return
	}
	first, second := pl.blockOf(stores[0]), pl.blockOf(stores[1])
	if first == second || !slices.Contains(preds, first) || !slices.Contains(preds, second) {
		return
	}
	for _, store := range stores {
		pl.moves = append(pl.moves, move{pl.blockOf(store), load.block, load.inst, pl.dropStore(store)})
	}
	m.Define(load.inst, grammar.OpPhi, m.Type(load.inst), m.Arg(stores[0], 1), pl.f.Blocks[first].Label, m.Arg(stores[1], 1), pl.f.Blocks[second].Label)
	pl.values.of(load.inst).state, pl.values.of(load.inst).time, pl.blocks[load.block].hasPhis = variable, load.block, true
}
