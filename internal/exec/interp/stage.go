package interp

import (
	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// declareVariables sets up those at module scope. It returns what compiles the writing of outputs.
func (c *compiler) declareVariables() (outputs []func()) {
	for i, v := range c.Variables {
		switch c.inst = v.ID; {
		case v.Class == grammar.StorageClassOutput:
			outputs = append(outputs, c.declareOutput(v, c.Data[i]))
		case !v.Used:
		case v.Class == grammar.StorageClassPrivate:
			c.declareLocal(v.ID)
		case v.Class == grammar.StorageClassInput:
			c.writeCells(c.declareCells(v.ID).cells, c.input(v, c.Data[i]))
		case v.Class == grammar.StorageClassWorkgroup:
			c.pointers[v.ID] = c.declareShared(v)
		case v.Binding != nil:
			first := c.Bound[v.Binding.Index].First
			p := &pointer{space: inHandles, typ: c.TypeOf(v.ID).Elem, base: c.Constant(uint64(first)), name: v.Name, variable: v}
			if v.Binding.Kind.IsBuffer() {
				p.space, p.base = inMemory, c.Constant(regionAddress(1+first))
			}
			c.pointers[v.ID] = p
		}
	}
	return outputs
}

// perLane adds a step that computes up to four numbers from each lane's place.
func (c *compiler) perLane(count int, f func(w *wave, lane int) [4]uint64) []reg {
	return c.call(derive, count, func(w *wave, s *step) {
		for lane := range w.mask.all {
			value := f(w, lane)
			for i, r := range s.out {
				*w.at(r, lane) = value[min(i, len(value)-1)]
			}
		}
	})
}

func (c *compiler) input(v *job.Variable, data []byte) (value []reg) {
	if builtIn, ok := c.Index.Value(v.ID, grammar.DecorationBuiltIn); ok {
		return c.builtIn(grammar.BuiltIn(builtIn), v.Type.Slots)
	}
	switch fields := newTransfer(&pointer{typ: v.Type}, reads).fields; {
	case v.IsBuiltIn():
		for _, member := range v.Type.Members {
			value = append(value, c.builtIn(grammar.BuiltIn(member.BuiltIn.Value), member.Slots)...)
		}
	case c.Stage == grammar.ExecutionModelVertex:
		stride := v.Type.Step()
		return c.call(derive, len(fields), func(w *wave, s *step) {
			for lane := range w.mask.all {
				vertex := data[w.places.identify(w.group, lane)[0]*stride:]
				for i, f := range fields {
					*w.at(s.out[i], lane) = job.Get(vertex[f.offset:], f.size)
				}
			}
		})
	case data == nil:
		number := v.Type.Component().FromFloat
		return c.perLane(len(fields), func(w *wave, lane int) [4]uint64 {
			x, y := w.places.pixel(w.group, lane)
			return [4]uint64{number((float64(x) + 0.5) / float64(w.Width)), number((float64(y) + 0.5) / float64(w.Height)), 0, number(1)}
		})
	default:
		for _, f := range fields {
			value = append(value, c.Constant(job.Get(data[f.offset:], f.size)))
		}
	}
	return value
}

// discardUncovered ends the pixels whose shader has cleared their only sample in gl_SampleMask.
func (c *compiler) discardUncovered() {
	for _, v := range c.Variables {
		if builtIn, ok := c.Index.Value(v.ID, grammar.DecorationBuiltIn); !ok || grammar.BuiltIn(builtIn) != grammar.BuiltInSampleMask ||
			!v.Used || v.Class != grammar.StorageClassOutput {
			continue
		}
		c.call(act, 0, func(w *wave, s *step) { w.helpers |= w.mask &^ w.where(s.in[0]) }, c.readCell(c.pointers[v.ID].cells[0]))
	}
}

func (c *compiler) declareOutput(v *job.Variable, data []byte) (write func()) {
	if data == nil { // it belongs to another entry point
		return func() {}
	}
	p := c.declareLocal(v.ID)
	if c.checked {
		p.writers = c.newRegisters(cell, len(p.cells))
		for i := range p.writers {
			c.writeCells(p.writers[i:i+1], []reg{c.Constant(0)})
		}
	}
	return func() {
		values, fields, stride := c.readCells(p.cells), newTransfer(p, writes).fields, v.Type.Step()
		for i, writer := range c.readCells(p.writers) {
			c.check(func(w *wave, s *step) {
				for lane := range (w.real() & w.undefined[s.in[0]]).all {
					if writer := *w.at(s.in[1], lane); writer != 0 {
						w.require(siteOf(writer), v.Name, s.in[0], 1<<lane)
					}
				}
			}, values[i], writer)
		}
		c.call(act, 0, func(w *wave, s *step) {
			for lane := range w.real().all {
				element := data[w.places.element(w.group, lane)*stride:]
				for i, f := range fields {
					job.Put(element[f.offset:], f.size, *w.at(s.in[i], lane))
				}
			}
		}, values...)
	}
}

func triple(v [3]int) [4]uint64 { return [4]uint64{uint64(v[0]), uint64(v[1]), uint64(v[2])} }
func single(n int) [4]uint64    { return [4]uint64{uint64(n)} }

// ballot splits a set of lanes into words.
func ballot(m lanes) [4]uint64 { return [4]uint64{uint64(uint32(m)), uint64(m >> 32)} }

func (c *compiler) builtIn(b grammar.BuiltIn, count int) []reg {
	f := placeBuiltIn(b)
	if f == nil {
		f = subgroupBuiltIn(b)
	}
	if f != nil {
		return c.perLane(count, f)
	}
	var value [4]uint64
	switch half := eval.Float32.FromFloat(0.5); b {
	case grammar.BuiltInWorkgroupSize:
		value = triple(c.LocalSize)
	case grammar.BuiltInFrontFacing, grammar.BuiltInSampleMask:
		value = single(1)
	case grammar.BuiltInSamplePosition, grammar.BuiltInPointCoord:
		value = [4]uint64{half, half}
	case grammar.BuiltInSampleId, grammar.BuiltInPrimitiveId, grammar.BuiltInLayer, grammar.BuiltInViewportIndex, grammar.BuiltInViewIndex, grammar.BuiltInDeviceIndex,
		grammar.BuiltInBaseVertex, grammar.BuiltInBaseInstance, grammar.BuiltInDrawIndex, grammar.BuiltInClipDistance, grammar.BuiltInCullDistance:
	default:
		c.refuse("the interpreter lacks the built-in %v", b)
	}
	slots := make([]reg, count)
	for i := range slots {
		slots[i] = c.Constant(value[min(i, len(value)-1)])
	}
	return slots
}

func placeBuiltIn(b grammar.BuiltIn) func(w *wave, lane int) [4]uint64 {
	switch b {
	case grammar.BuiltInGlobalInvocationId, grammar.BuiltInVertexIndex:
		return func(w *wave, lane int) [4]uint64 { return triple(w.places.identify(w.group, w.base+lane)) }
	case grammar.BuiltInInstanceIndex:
		return func(w *wave, lane int) [4]uint64 { return single(w.places.identify(w.group, lane)[1]) }
	case grammar.BuiltInLocalInvocationId:
		return func(w *wave, lane int) [4]uint64 { return triple(w.places.local(w.base + lane)) }
	case grammar.BuiltInLocalInvocationIndex:
		return func(w *wave, lane int) [4]uint64 {
			id := w.places.local(w.base + lane)
			return single(id[0] + w.LocalSize[0]*(id[1]+w.LocalSize[1]*id[2]))
		}
	case grammar.BuiltInNumWorkgroups: // an indirect dispatch learns it after compiling
		return func(w *wave, _ int) [4]uint64 { return triple(w.Groups) }
	case grammar.BuiltInWorkgroupId:
		return func(w *wave, _ int) [4]uint64 { return triple(w.places.workgroup(w.group)) }
	case grammar.BuiltInHelperInvocation:
		return func(w *wave, lane int) [4]uint64 { return [4]uint64{uint64(w.helpers >> lane & 1)} }
	case grammar.BuiltInFragCoord:
		return func(w *wave, lane int) [4]uint64 {
			x, y := w.places.pixel(w.group, lane)
			if w.places.upwards {
				y = w.Height - 1 - y
			}
			number := eval.Float32.FromFloat
			return [4]uint64{number(float64(x) + w.places.centre), number(float64(y) + w.places.centre), 0, number(1)}
		}
	}
	return nil
}

func subgroupBuiltIn(b grammar.BuiltIn) func(w *wave, lane int) [4]uint64 {
	mask := func(of func(bit lanes) lanes) func(w *wave, lane int) [4]uint64 {
		return func(w *wave, lane int) [4]uint64 {
			return ballot(of(1<<(lane%w.subgroupSize)) & firstLanes(w.subgroupSize))
		}
	}
	switch b {
	case grammar.BuiltInSubgroupSize:
		return func(w *wave, _ int) [4]uint64 { return single(w.subgroupSize) }
	case grammar.BuiltInNumSubgroups:
		return func(w *wave, _ int) [4]uint64 { return single((w.places.size + w.subgroupSize - 1) / w.subgroupSize) }
	case grammar.BuiltInSubgroupId:
		return func(w *wave, lane int) [4]uint64 { return single((w.base + lane) / w.subgroupSize) }
	case grammar.BuiltInSubgroupLocalInvocationId:
		return func(w *wave, lane int) [4]uint64 { return single(lane % w.subgroupSize) }
	case grammar.BuiltInSubgroupEqMask:
		return mask(func(bit lanes) lanes { return bit })
	case grammar.BuiltInSubgroupLtMask:
		return mask(func(bit lanes) lanes { return bit - 1 })
	case grammar.BuiltInSubgroupLeMask:
		return mask(func(bit lanes) lanes { return bit<<1 - 1 })
	case grammar.BuiltInSubgroupGeMask:
		return mask(func(bit lanes) lanes { return -bit })
	case grammar.BuiltInSubgroupGtMask:
		return mask(func(bit lanes) lanes { return -bit << 1 })
	}
	return nil
}
