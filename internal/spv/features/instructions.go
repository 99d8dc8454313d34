package features

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func isPointer(op grammar.Op) bool {
	return op == grammar.OpTypePointer || op == grammar.OpTypeUntypedPointerKHR
}

// instruction scans a constant, a variable or an instruction of a function.
func (d *Deriver) instruction(id ir.ID) {
	d.at = id
	m, properties := d.m, d.properties
	op := m.Op(id)
	args, kinds := m.Operands(id)
	if op == grammar.OpExtInst && len(args) > 0 && kinds[0].IsID() && d.flags[args[0]]&debugSet != 0 { // naming a variable or a value is no use of it
		if d.flags[args[0]] |= used; d.narrowShownBy(id) != 0 {
			d.shown = append(d.shown, id)
		}
		return
	}
	if gives := properties[m.Type(id)].gives; gives != 0 {
		if d.flags[id] |= gives; gives&narrow != 0 {
			d.narrowValue(id, id)
		}
	}
	for i, word := range args {
		if kind := kinds[i]; kind != grammar.KindIdRef {
			if d.mayAddNeeds(kind, word) {
				d.operandNeeds(id, kind, word)
			}
		} else if d.flags[word]&watched != 0 {
			d.watchedOperand(id, word)
		}
	}
	if !d.hasSeen(op) {
		d.opcodeNeeds(op)
	}
	if int(op) < len(rules) && rules[op] != noRule {
		d.apply(rules[op], id)
	}
}

func (d *Deriver) watchedOperand(id, operand ir.ID) {
	flags := d.flags[operand]
	if flags&(global|function) != 0 && d.inFunctions {
		d.calls.Use(operand)
	}
	if flags&(narrow|toBuiltIns|picked) == 0 {
		return
	}
	if flags&narrow != 0 {
		d.narrowValue(id, operand)
	}
	if flags&toBuiltIns != 0 {
		d.useBuiltIns(id, operand)
	}
	if flags&picked != 0 {
		d.followDescriptor(id, operand)
	}
}

// rule names a need that depends on an instruction's types or operands.
type rule uint8

const (
	noRule rule = iota
	variableRule
	chainRule
	pointerRule
	comparisonRule
	parameterRule
	callRule
	copyRule
	readRule
	writeRule
	gatherRule
	atomicRule
	floatDotRule
	integerDotRule
	mixedDotRule
	conversionRule
	matrixLoadRule
	matrixStoreRule
)

var rules = [...]rule{
	grammar.OpVariable: variableRule, grammar.OpUntypedVariableKHR: variableRule,
	grammar.OpAccessChain: chainRule, grammar.OpInBoundsAccessChain: chainRule,

	grammar.OpPtrAccessChain: pointerRule, grammar.OpUntypedPtrAccessChainKHR: pointerRule, grammar.OpSelect: pointerRule,
	grammar.OpPhi: pointerRule, grammar.OpLoad: pointerRule, grammar.OpConstantNull: pointerRule,
	grammar.OpPtrEqual: comparisonRule, grammar.OpPtrNotEqual: comparisonRule, grammar.OpPtrDiff: comparisonRule,
	grammar.OpFunctionParameter: parameterRule, grammar.OpFunctionCall: callRule, grammar.OpCopyMemory: copyRule,

	grammar.OpImageRead: readRule, grammar.OpImageSparseRead: readRule, grammar.OpImageWrite: writeRule,
	grammar.OpImageGather: gatherRule, grammar.OpImageSparseGather: gatherRule,

	grammar.OpAtomicLoad: atomicRule, grammar.OpAtomicStore: atomicRule, grammar.OpAtomicExchange: atomicRule,
	grammar.OpAtomicCompareExchange: atomicRule, grammar.OpAtomicCompareExchangeWeak: atomicRule,
	grammar.OpAtomicIIncrement: atomicRule, grammar.OpAtomicIDecrement: atomicRule,
	grammar.OpAtomicIAdd: atomicRule, grammar.OpAtomicISub: atomicRule,
	grammar.OpAtomicSMin: atomicRule, grammar.OpAtomicUMin: atomicRule, grammar.OpAtomicSMax: atomicRule, grammar.OpAtomicUMax: atomicRule,
	grammar.OpAtomicAnd: atomicRule, grammar.OpAtomicOr: atomicRule, grammar.OpAtomicXor: atomicRule,
	grammar.OpAtomicFAddEXT: atomicRule, grammar.OpAtomicFMinEXT: atomicRule, grammar.OpAtomicFMaxEXT: atomicRule,

	grammar.OpDot:  floatDotRule,
	grammar.OpSDot: integerDotRule, grammar.OpUDot: integerDotRule, grammar.OpSUDot: integerDotRule,
	grammar.OpSDotAccSat: integerDotRule, grammar.OpUDotAccSat: integerDotRule, grammar.OpSUDotAccSat: integerDotRule,
	grammar.OpFDot2MixAcc32VALVE: mixedDotRule, grammar.OpFDot2MixAcc16VALVE: mixedDotRule,

	grammar.OpConvertFToU: conversionRule, grammar.OpConvertFToS: conversionRule, grammar.OpConvertSToF: conversionRule,
	grammar.OpConvertUToF: conversionRule, grammar.OpUConvert: conversionRule, grammar.OpSConvert: conversionRule,
	grammar.OpFConvert:                 conversionRule,
	grammar.OpCooperativeMatrixLoadKHR: matrixLoadRule, grammar.OpCooperativeMatrixStoreKHR: matrixStoreRule,
}

func (d *Deriver) apply(r rule, id ir.ID) {
	m := d.m
	first := m.Arg(id, 0)
	switch r {
	case variableRule:
		d.variable(id)
	case chainRule:
		if kind := d.properties[m.Type(first)].descriptor; kind != noDescriptor {
			d.pickDescriptor(id, kind)
		}
	case pointerRule:
		d.variablePointer(m.Type(id))
	case comparisonRule:
		d.variablePointer(m.Type(first))
	case parameterRule:
		if m.StorageClass(m.Type(id)) == grammar.StorageClassStorageBuffer {
			d.variablePointer(m.Type(id))
		}
	case callRule:
		d.call(id)
	case copyRule:
		d.arithmetic(d.properties[m.Pointee(m.Type(first))].gives)
	case readRule:
		d.imageReadOrWrite(id, grammar.CapabilityStorageImageReadWithoutFormat)
	case writeRule:
		d.imageReadOrWrite(id, grammar.CapabilityStorageImageWriteWithoutFormat)
	case gatherRule:
		d.gather(id)
	case atomicRule:
		d.atomic(id)
	case floatDotRule, integerDotRule, mixedDotRule:
		d.dot(r, id, m.Type(first))
	case conversionRule:
		d.conversion(m.Type(id), m.Type(first))
	case matrixLoadRule:
		d.matrixLayout(m.Arg(id, 1))
	case matrixStoreRule:
		d.matrixLayout(m.Arg(id, 2))
	}
}

// variablePointer notes a value of this type that is not a fixed part of a known variable.
func (d *Deriver) variablePointer(typ ir.ID) {
	if !isPointer(d.m.Op(typ)) || d.kernel {
		return
	}
	switch d.m.StorageClass(typ) {
	case grammar.StorageClassStorageBuffer:
		d.need(grammar.CapabilityVariablePointersStorageBuffer)
	case grammar.StorageClassWorkgroup:
		d.need(grammar.CapabilityVariablePointers)
	}
}

func (d *Deriver) call(id ir.ID) {
	d.variablePointer(d.m.Type(id))
	for _, argument := range d.m.Args(id) {
		if op := d.m.Op(argument); op == grammar.OpAccessChain || op == grammar.OpInBoundsAccessChain {
			d.variablePointer(d.m.Type(argument))
		}
	}
}

func (d *Deriver) atomic(id ir.ID) {
	m := d.m
	op, typ := m.Op(id), m.Type(id)
	if op == grammar.OpAtomicStore {
		typ = m.Type(m.Arg(id, 3))
	}
	byWidth := func(for16, for32, for64 grammar.Capability) {
		d.need([...]grammar.Capability{for16, for32, for64}[min(m.Width(typ)/32, 2)])
	}
	switch {
	case m.Components(typ) > 1:
		d.need(grammar.CapabilityAtomicFloat16VectorNV)
	case op == grammar.OpAtomicFAddEXT:
		byWidth(grammar.CapabilityAtomicFloat16AddEXT, grammar.CapabilityAtomicFloat32AddEXT, grammar.CapabilityAtomicFloat64AddEXT)
	case op == grammar.OpAtomicFMinEXT || op == grammar.OpAtomicFMaxEXT:
		byWidth(grammar.CapabilityAtomicFloat16MinMaxEXT, grammar.CapabilityAtomicFloat32MinMaxEXT, grammar.CapabilityAtomicFloat64MinMaxEXT)
	case m.IsInt(typ) && m.Width(typ) == 64:
		d.need(grammar.CapabilityInt64Atomics)
	case op != grammar.OpAtomicLoad && op != grammar.OpAtomicIIncrement && op != grammar.OpAtomicIDecrement &&
		m.StorageClass(m.Type(m.Arg(id, 0))) == grammar.StorageClassAtomicCounter:
		d.need(grammar.CapabilityAtomicStorageOps)
	}
}

func (d *Deriver) dot(r rule, id, operandType ir.ID) {
	m := d.m
	switch isBFloat := d.properties[operandType].holds == bfloatBits; {
	case r == floatDotRule:
		if isBFloat {
			d.need(grammar.CapabilityBFloat16DotProductKHR)
		}
	case r == mixedDotRule && isBFloat:
		d.need(grammar.CapabilityDotProductBFloat16AccVALVE)
	case r == mixedDotRule:
		d.need(m.Op(id).Info().Capabilities[0])
	case m.Op(operandType) == grammar.OpTypeInt:
		d.need(grammar.CapabilityDotProductInput4x8BitPacked)
	case m.Components(operandType) == 4 && m.Width(operandType) == 8:
		d.needUnless(grammar.CapabilityDotProductInput4x8Bit, grammar.CapabilityDotProductInputAll)
	default:
		d.need(grammar.CapabilityDotProductInputAll)
	}
}

// conversion finds one that changes the use of a cooperative matrix.
func (d *Deriver) conversion(to, from ir.ID) {
	const use = 4
	if d.m.Op(to) == grammar.OpTypeCooperativeMatrixKHR && d.m.Op(from) == d.m.Op(to) {
		toUse, toKnown := d.constant(d.m.Arg(to, use))
		fromUse, fromKnown := d.constant(d.m.Arg(from, use))
		if toKnown && fromKnown && toUse != fromUse {
			d.need(grammar.CapabilityCooperativeMatrixConversionsNV)
		}
	}
}

func (d *Deriver) matrixLayout(id ir.ID) {
	if layout, _ := d.constant(id); layout >= uint32(grammar.CooperativeMatrixLayoutRowBlockedInterleavedARM) {
		d.need(grammar.CapabilityCooperativeMatrixLayoutsARM)
	}
}

// groupOperation is stricter than the grammar, which would let a ballot stand for arithmetic.
func (d *Deriver) groupOperation(id ir.ID, operation grammar.GroupOperation) {
	list := d.m.Op(id).Info().Capabilities
	switch {
	case operation > grammar.GroupOperationExclusiveScan || len(list) == 0:
	case list[0] == grammar.CapabilityGroupNonUniformArithmetic:
		d.need(list[0])
	case list[0] == grammar.CapabilityGroups: // in a shader, AMD's extension allows the operations
		return
	}
	d.enumerantNeeds(grammar.KindGroupOperation, uint32(operation))
}

func (d *Deriver) extended(id ir.ID, op grammar.ExtOp) {
	m := d.m
	imported := m.Target(id) // zero within an OpSpecConstantOp, where only a damaged module has this
	d.flags[imported] |= used
	set := m.ExtSet(imported)
	instruction := set.Instruction(op)
	if instruction == nil {
		d.unknown = d.unknown || !hasPrefix(m.Args(imported), "NonSemantic.")
		return
	}
	d.require(&instruction.Needs)
	if d.narrow == 0 || !set.IsGLSL() {
		return
	}
	switch holds := d.properties[m.Type(id)].holds; {
	case op >= grammar.GLSLInterpolateAtCentroid && op <= grammar.GLSLInterpolateAtOffset && holds == halfBits:
		d.needExtension(extAMDHalfFloat)
	case op == grammar.GLSLFrexpStruct && holds&int16Bits != 0,
		op == grammar.GLSLFrexp && d.properties[m.Type(m.Arg(id, 3))].holds == int16Bits:
		d.needExtension(extAMDInt16)
	}
}
