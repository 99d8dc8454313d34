package interp

import (
	"math"
	"math/bits"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// cluster returns the active lanes in the aligned run of that size around a lane.
func (w *wave) cluster(lane, size int) lanes {
	return w.mask & (firstLanes(size) << (lane &^ (size - 1)))
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// subgroup compiles an instruction that works across the lanes of each subgroup.
func (c *compiler) subgroup(op grammar.Op, args []ir.Word) []reg {
	if modern := modernForm(op); modern != op {
		op = modern
	} else if op.Info().Class == grammar.ClassNonUniform && len(args) > 0 && c.m.Kinds(c.inst)[0] == grammar.KindIdScope || op == grammar.OpGroupNonUniformRotateKHR {
		args = args[1:]
	}
	if in, found := combination(op); found {
		return c.scan(in, grammar.GroupOperation(args[0]), args[1:])
	}
	if source := c.shuffleSource(op, args); source != nil {
		return c.shuffle(args, source)
	}
	switch op {
	case grammar.OpGroupNonUniformElect:
		return c.perLane(1, func(w *wave, lane int) [4]uint64 {
			return [4]uint64{truth(w.cluster(lane, w.subgroupSize).first() == lane)}
		})
	case grammar.OpGroupNonUniformAll:
		return c.scan(core(grammar.OpBitwiseAnd), grammar.GroupOperationReduce, args)
	case grammar.OpGroupNonUniformAny:
		return c.scan(core(grammar.OpBitwiseOr), grammar.GroupOperationReduce, args)
	case grammar.OpGroupNonUniformQuadAllKHR:
		return []reg{c.scanOne(core(grammar.OpBitwiseAnd), eval.Bool, grammar.GroupOperationReduce, 4, c.scalar(args[0]))}
	case grammar.OpGroupNonUniformQuadAnyKHR:
		return []reg{c.scanOne(core(grammar.OpBitwiseOr), eval.Bool, grammar.GroupOperationReduce, 4, c.scalar(args[0]))}
	case grammar.OpGroupNonUniformAllEqual:
		return c.allEqual(args[0])
	case grammar.OpGroupNonUniformBallot:
		return c.ballot(c.scalar(args[0]))
	case grammar.OpGroupNonUniformInverseBallot, grammar.OpGroupNonUniformBallotBitExtract, grammar.OpGroupNonUniformBallotBitCount,
		grammar.OpGroupNonUniformBallotFindLSB, grammar.OpGroupNonUniformBallotFindMSB:
		return c.readBallot(op, args)
	}
	c.lack(op)
	return nil
}

// modernForm maps the instructions of the first subgroup extensions, which take no scope.
func modernForm(op grammar.Op) grammar.Op {
	switch op {
	case grammar.OpSubgroupBallotKHR:
		return grammar.OpGroupNonUniformBallot
	case grammar.OpSubgroupFirstInvocationKHR:
		return grammar.OpGroupNonUniformBroadcastFirst
	case grammar.OpSubgroupReadInvocationKHR:
		return grammar.OpGroupNonUniformBroadcast
	case grammar.OpSubgroupAllKHR:
		return grammar.OpGroupNonUniformAll
	case grammar.OpSubgroupAnyKHR:
		return grammar.OpGroupNonUniformAny
	case grammar.OpSubgroupAllEqualKHR:
		return grammar.OpGroupNonUniformAllEqual
	}
	return op
}

// identity returns the value that the arithmetic leaves others unchanged with.
func identity(in eval.Instruction, s eval.Scalar) uint64 {
	switch in {
	case core(grammar.OpIMul):
		return 1
	case core(grammar.OpFMul):
		return s.FromFloat(1)
	case core(grammar.OpBitwiseAnd), glsl(grammar.GLSLUMin):
		return s.Mask()
	case glsl(grammar.GLSLSMin):
		return s.Mask() >> 1
	case glsl(grammar.GLSLSMax):
		return s.Mask()>>1 + 1
	case glsl(grammar.GLSLNMin):
		return s.FromFloat(math.Inf(1))
	case glsl(grammar.GLSLNMax):
		return s.FromFloat(math.Inf(-1))
	}
	return 0
}

func (c *compiler) scan(in eval.Instruction, how grammar.GroupOperation, args []ir.Word) (result []reg) {
	clusterSize := maxLanes
	if how > grammar.GroupOperationClusteredReduce {
		c.lack("the group operation " + how.String())
	} else if how == grammar.GroupOperationClusteredReduce {
		clusterSize = int(min(max(c.literal(args[1]), 1), maxLanes))
	}
	for _, r := range c.value(args[0]) {
		result = append(result, c.scanOne(in, c.TypeOf(args[0]).Component(), how, clusterSize, r))
	}
	return result
}

func (c *compiler) scanOne(in eval.Instruction, scalar eval.Scalar, how grammar.GroupOperation, clusterSize int, value reg) reg {
	kernel, start := eval.KernelOf(in, scalar, scalar), identity(in, scalar)
	return c.call(derive, 1, func(w *wave, s *step) {
		values, results := w.row(s.in[0]), w.row(s.out[0])
		for rest := w.mask; rest != 0; {
			cluster, total := w.cluster(rest.first(), min(clusterSize, w.subgroupSize)), start
			for lane := range cluster.all {
				results[lane] = total
				if total = kernel.One(total, values[lane], 0); how == grammar.GroupOperationInclusiveScan {
					results[lane] = total
				}
			}
			undefined := cluster & w.undefined[s.in[0]]
			switch undefined |= -undefined; how { // from the first undefined lane on
			case grammar.GroupOperationInclusiveScan:
			case grammar.GroupOperationExclusiveScan:
				undefined <<= 1
			default:
				undefined = -(undefined >> (maxLanes - 1))
				for lane := range cluster.all {
					results[lane] = total
				}
			}
			w.mark(s.out[0], cluster, cluster&undefined, w.blame[s.in[0]])
			rest &^= cluster | 1<<rest.first()
		}
	}, value)[0]
}

// source gives the index in its subgroup that a lane, at index own, takes a value from.
type source func(w *wave, lane int, own, operand uint64) uint64

func firstActive(w *wave, lane int, _, _ uint64) uint64 {
	return uint64(w.cluster(lane, w.subgroupSize).first() % w.subgroupSize)
}

func (c *compiler) shuffleSource(op grammar.Op, args []ir.Word) source {
	switch op {
	case grammar.OpGroupNonUniformBroadcastFirst:
		return firstActive
	case grammar.OpGroupNonUniformBroadcast, grammar.OpGroupNonUniformShuffle:
		return func(_ *wave, _ int, _, index uint64) uint64 { return index }
	case grammar.OpGroupNonUniformShuffleXor:
		return func(_ *wave, _ int, own, mask uint64) uint64 { return own ^ mask }
	case grammar.OpGroupNonUniformShuffleUp:
		return func(_ *wave, _ int, own, delta uint64) uint64 { return own - delta }
	case grammar.OpGroupNonUniformShuffleDown:
		return func(_ *wave, _ int, own, delta uint64) uint64 { return own + delta }
	case grammar.OpGroupNonUniformQuadBroadcast:
		return func(_ *wave, _ int, own, index uint64) uint64 { return own&^3 | index }
	case grammar.OpGroupNonUniformQuadSwap:
		return func(_ *wave, _ int, own, direction uint64) uint64 { return own ^ (direction + 1) }
	case grammar.OpGroupNonUniformRotateKHR:
		size := uint64(maxLanes)
		if len(args) > 2 {
			size = c.literal(args[2])
		}
		return func(w *wave, _ int, own, delta uint64) uint64 {
			low := min(size, uint64(w.subgroupSize)) - 1
			return own&^low | (own+delta)&low
		}
	}
	return nil
}

func (c *compiler) shuffle(args []ir.Word, from source) []reg {
	operand, value := c.Constant(0), c.value(args[0])
	if len(args) > 1 {
		operand = c.scalar(args[1])
	}
	return c.call(derive, len(value), func(w *wave, s *step) {
		for lane := range w.mask.all {
			own := lane % w.subgroupSize
			index := from(w, lane, uint64(own), *w.at(s.in[0], lane))
			other := lane - own + int(index%maxLanes)
			for i, to := range s.out {
				if index >= uint64(w.subgroupSize) || !w.mask.has(other) {
					*w.at(to, lane) = 0
					w.mark(to, 0, 1<<lane, s.inst)
				} else if w.move(to, s.in[1+i], lane, other); w.undefined[s.in[0]].has(lane) {
					w.mark(to, 0, 1<<lane, w.blame[s.in[0]])
				}
			}
		}
	}, append([]reg{operand}, value...)...)
}

func (c *compiler) allEqual(operand ir.ID) []reg {
	scalar, equal, same := c.TypeOf(operand).Component(), grammar.OpIEqual, c.Constant(1)
	if scalar.IsFloat() {
		equal = grammar.OpFOrdEqual
	}
	for i, first := range c.shuffle([]ir.Word{operand}, firstActive) {
		same = c.apply(grammar.OpLogicalAnd, eval.Bool, same, c.apply(equal, scalar, c.value(operand)[i], first))
	}
	return []reg{c.scanOne(core(grammar.OpBitwiseAnd), eval.Bool, grammar.GroupOperationReduce, maxLanes, same)}
}

func (c *compiler) ballot(predicate reg) []reg {
	return c.call(derive, 4, func(w *wave, s *step) {
		votes := w.where(s.in[0])
		for lane := range w.mask.all {
			subgroup := w.cluster(lane, w.subgroupSize)
			for i, word := range ballot(votes & subgroup >> (lane - lane%w.subgroupSize)) {
				if *w.at(s.out[i], lane) = word; subgroup&w.undefined[s.in[0]] != 0 {
					w.mark(s.out[i], 0, 1<<lane, w.blame[s.in[0]])
				}
			}
		}
	}, predicate)
}

func (c *compiler) readBallot(op grammar.Op, args []ir.Word) []reg {
	how := grammar.GroupOperationReduce
	if op == grammar.OpGroupNonUniformBallotBitCount {
		how, args = grammar.GroupOperation(args[0]), args[1:]
	}
	words, index, width := c.value(args[0]), c.scalar(args[len(args)-1]), c.TypeOf(c.inst).Scalar.Mask()
	return c.call(derive, 1, func(w *wave, s *step) {
		for lane := range w.mask.all {
			set, own := (*w.at(s.in[0], lane)|*w.at(s.in[1], lane)<<32)&uint64(firstLanes(w.subgroupSize)), lane%w.subgroupSize
			var result int
			switch {
			case op == grammar.OpGroupNonUniformInverseBallot:
				result = int(set >> own & 1)
			case op == grammar.OpGroupNonUniformBallotBitExtract:
				result = int(set >> *w.at(s.in[2], lane) & 1)
			case op == grammar.OpGroupNonUniformBallotFindLSB:
				result = bits.Len64(set&-set) - 1
			case op == grammar.OpGroupNonUniformBallotFindMSB:
				result = bits.Len64(set) - 1
			case how == grammar.GroupOperationInclusiveScan:
				result = bits.OnesCount64(set & (2<<own - 1))
			case how == grammar.GroupOperationExclusiveScan:
				result = bits.OnesCount64(set & (1<<own - 1))
			default:
				result = bits.OnesCount64(set)
			}
			if result < 0 || op == grammar.OpGroupNonUniformBallotBitExtract && *w.at(s.in[2], lane) >= uint64(w.subgroupSize) {
				w.mark(s.out[0], 0, 1<<lane, s.inst)
			}
			*w.at(s.out[0], lane) = uint64(result) & width
		}
	}, words[0], words[1], index)
}
