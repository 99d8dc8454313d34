package wgsl

import (
	"slices"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (w *writer) barrier(id ir.ID) {
	b := legalize.BarrierOf(w.m, id)
	if b.Waits != grammar.ScopeWorkgroup {
		w.Refuse(id, "a barrier for a subgroup", "glsl or msl")
	}
	buffers, images := b.Buffers && w.use.writesBuffers, b.Images && w.use.writesImages
	if buffers {
		w.Line("storageBarrier();")
	}
	if images {
		w.Line("textureBarrier();")
	}
	if !buffers && !images || b.Workgroup {
		w.Line("workgroupBarrier();")
	}
}

// atomics holds a template for each atomic instruction. Comparing ones have the signedness that they need.
var atomics = [...]struct {
	text string
	sign printer.Sign
}{
	grammar.OpAtomicLoad:       {text: "atomicLoad($&0)"},
	grammar.OpAtomicStore:      {text: "atomicStore($&0, $3)"},
	grammar.OpAtomicExchange:   {text: "atomicExchange($&0, $3)"},
	grammar.OpAtomicIIncrement: {text: "atomicAdd($&0, 1)"},
	grammar.OpAtomicIDecrement: {text: "atomicSub($&0, 1)"},
	grammar.OpAtomicIAdd:       {text: "atomicAdd($&0, $3)"},
	grammar.OpAtomicISub:       {text: "atomicSub($&0, $3)"},
	grammar.OpAtomicSMin:       {"atomicMin($&0, $3)", printer.Signed},
	grammar.OpAtomicUMin:       {"atomicMin($&0, $3)", printer.Unsigned},
	grammar.OpAtomicSMax:       {"atomicMax($&0, $3)", printer.Signed},
	grammar.OpAtomicUMax:       {"atomicMax($&0, $3)", printer.Unsigned},
	grammar.OpAtomicAnd:        {text: "atomicAnd($&0, $3)"},
	grammar.OpAtomicOr:         {text: "atomicOr($&0, $3)"},
	grammar.OpAtomicXor:        {text: "atomicXor($&0, $3)"},
}

func (w *writer) atomicOp(id ir.ID) printer.Op {
	m, op := w.m, w.m.Op(id)
	pointer := m.Type(m.Arg(id, 0))
	switch {
	case op > grammar.OpAtomicXor || !m.IsInt(m.Pointee(pointer)):
		w.Refuse(id, "an atomic operation on a float", "")
	case m.StorageClass(pointer) == grammar.StorageClassImage:
		w.Refuse(id, "an atomic operation on an image", "")
	case legalize.OrdersMemory(m, id):
		w.Refuse(id, "an atomic operation that orders other accesses", "")
	}
	row := atomics[op]
	if row.text == "" || row.sign != printer.AsIs && m.IsSigned(m.Type(id)) != (row.sign == printer.Signed) {
		return printer.Op{Form: printer.Custom, Flags: printer.Statement | printer.Repeats}
	}
	return printer.Op{Text: row.text, Form: printer.Template}
}

// atomicLoop repeats WGSL's compare-exchange, which may fail for no reason. That also gives a minimum or a
// maximum of the other signedness.
func (w *writer) atomicLoop(id ir.ID) {
	m, op, old, attempt := w.m, w.m.Op(id), w.Name(id), w.Temporary()
	line := func(template string) {
		w.Indent()
		w.Format(template+";\n", m.Type(id), m.Args(id)...)
	}
	operands, done := "$5, $4", attempt+".exchanged || "+old+" != $c5"
	if op != grammar.OpAtomicCompareExchange {
		row := atomics[op]
		pick := "max("
		if op == grammar.OpAtomicSMin || op == grammar.OpAtomicUMin {
			pick = "min("
		}
		other := w.TypeName(w.WithSign(m.Type(id), row.sign))
		operands, done = old+", $T("+pick+other+"("+old+"), "+other+"($3)))", attempt+".exchanged"
		line(old + " = atomicLoad($&0)")
	}
	w.Indent()
	w.Write("loop")
	w.Open()
	line("let " + attempt + " = atomicCompareExchangeWeak($&0, " + operands + ")")
	line(old + " = " + attempt + ".old_value")
	w.Indent()
	w.Format("if "+done+" { break; }\n", 0, m.Args(id)...)
	w.Close()
}

type subgroupRow struct {
	op     grammar.Op
	sign   printer.Sign
	texts  [3]string // for Reduce, InclusiveScan and ExclusiveScan, or else one
	scans  bool
	onBool bool
}

var subgroups = [...]subgroupRow{
	{op: grammar.OpGroupNonUniformElect, texts: [3]string{"subgroupElect()"}},
	{op: grammar.OpGroupNonUniformAll, texts: [3]string{"subgroupAll($1)"}, onBool: true},
	{op: grammar.OpGroupNonUniformAny, texts: [3]string{"subgroupAny($1)"}, onBool: true},
	{op: grammar.OpGroupNonUniformBallot, texts: [3]string{"subgroupBallot($1)"}, onBool: true},
	{op: grammar.OpGroupNonUniformBroadcastFirst, texts: [3]string{"subgroupBroadcastFirst($1)"}},
	{op: grammar.OpGroupNonUniformBroadcast, texts: [3]string{"subgroupShuffle($1, $2)"}},
	{op: grammar.OpGroupNonUniformShuffle, texts: [3]string{"subgroupShuffle($1, $2)"}},
	{op: grammar.OpGroupNonUniformShuffleXor, texts: [3]string{"subgroupShuffleXor($1, $u2)"}},
	{op: grammar.OpGroupNonUniformShuffleUp, texts: [3]string{"subgroupShuffleUp($1, $u2)"}},
	{op: grammar.OpGroupNonUniformShuffleDown, texts: [3]string{"subgroupShuffleDown($1, $u2)"}},
	{op: grammar.OpGroupNonUniformQuadBroadcast, texts: [3]string{"quadBroadcast($1, $2)"}},
	{op: grammar.OpGroupNonUniformQuadSwap, texts: [3]string{"quadSwapX($1)", "quadSwapY($1)", "quadSwapDiagonal($1)"}},

	{op: grammar.OpGroupNonUniformIAdd, scans: true, texts: [3]string{"subgroupAdd($2)", "subgroupInclusiveAdd($2)", "subgroupExclusiveAdd($2)"}},
	{op: grammar.OpGroupNonUniformFAdd, scans: true, texts: [3]string{"subgroupAdd($2)", "subgroupInclusiveAdd($2)", "subgroupExclusiveAdd($2)"}},
	{op: grammar.OpGroupNonUniformIMul, scans: true, texts: [3]string{"subgroupMul($2)", "subgroupInclusiveMul($2)", "subgroupExclusiveMul($2)"}},
	{op: grammar.OpGroupNonUniformFMul, scans: true, texts: [3]string{"subgroupMul($2)", "subgroupInclusiveMul($2)", "subgroupExclusiveMul($2)"}},
	{op: grammar.OpGroupNonUniformSMin, scans: true, texts: [3]string{"subgroupMin($2)"}, sign: printer.Signed},
	{op: grammar.OpGroupNonUniformUMin, scans: true, texts: [3]string{"subgroupMin($2)"}, sign: printer.Unsigned},
	{op: grammar.OpGroupNonUniformFMin, scans: true, texts: [3]string{"subgroupMin($2)"}},
	{op: grammar.OpGroupNonUniformSMax, scans: true, texts: [3]string{"subgroupMax($2)"}, sign: printer.Signed},
	{op: grammar.OpGroupNonUniformUMax, scans: true, texts: [3]string{"subgroupMax($2)"}, sign: printer.Unsigned},
	{op: grammar.OpGroupNonUniformFMax, scans: true, texts: [3]string{"subgroupMax($2)"}},
	{op: grammar.OpGroupNonUniformBitwiseAnd, scans: true, texts: [3]string{"subgroupAnd($2)"}},
	{op: grammar.OpGroupNonUniformBitwiseOr, scans: true, texts: [3]string{"subgroupOr($2)"}},
	{op: grammar.OpGroupNonUniformBitwiseXor, scans: true, texts: [3]string{"subgroupXor($2)"}},
}

func (w *writer) subgroupOp(id ir.ID) printer.Op {
	m := w.m
	at := slices.IndexFunc(subgroups[:], func(row subgroupRow) bool { return row.op == m.Op(id) })
	if at < 0 || w.entry.Model == grammar.ExecutionModelVertex {
		return printer.Op{}
	}
	row, variant, value := &subgroups[at], uint64(0), m.Arg(id, 1)
	_, fixedLane := m.ConstBits(m.Arg(id, 2))
	switch {
	case row.scans:
		variant, value = uint64(m.Arg(id, 1)), m.Arg(id, 2)
	case row.op == grammar.OpGroupNonUniformQuadSwap:
		variant, _ = m.ConstBits(m.Arg(id, 2))
	case row.op == grammar.OpGroupNonUniformQuadBroadcast && !fixedLane:
		return printer.Op{}
	}
	if variant >= uint64(len(row.texts)) || row.texts[variant] == "" || m.IsBool(m.Type(value)) != row.onBool {
		return printer.Op{}
	}
	w.enable("subgroups")
	w.allowDivergent("subgroup_uniformity")
	return printer.Op{Text: row.texts[variant], Form: printer.Template, Sign: row.sign}
}
