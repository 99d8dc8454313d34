package glsl

import (
	"context"
	"slices"

	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// history is what the passes changed that the map must tell.
type history struct {
	frozen   []analysis.SpecConstant
	samplers map[ir.ID]legalize.CombinedSampler // by variable
	pushed   ir.ID                              // the uniform buffer that was push constants
}

// legalize removes from the module what the dialect lacks. Vulkan's GLSL lacks very little.
func (w *writer) legalize(ctx context.Context) error {
	openGL := !w.vulkan
	return legalize.Run(ctx, w.m,
		legalize.If(w.vulkan, legalize.Always(legalize.HoldInterface)),
		legalize.SeparateArguments,
		w.specializeCalls,
		legalize.Always(w.freeze),
		legalize.If(openGL, legalize.CheckSpecIDs),
		func(m *ir.Module) error { return legalize.StoreInitializers(m, w.cannotInitialize) },
		legalize.If(openGL, legalize.Always(legalize.InitializeWorkgroup)),
		legalize.If(openGL, legalize.Always(legalize.RelaxAtomics)),
		legalize.If(openGL, legalize.DeferDemotes),
		legalize.If(openGL, w.expandIndexing),
		legalize.If(openGL, w.combineSamplers),
		legalize.If(openGL, legalize.Always(w.bufferPushConstants)),
		legalize.If(openGL, w.lowerWidths),
		legalize.If(w.has(&uniformBlocks), w.misfitsToWords),
		legalize.If(openGL, w.flattenStageVariables),
		w.polyfill,
		legalize.Always(w.removeSwitches),
		legalize.If(w.legacy, legalize.RemoveUnsigned),
		legalize.If(w.legacy, w.polyfill), // of what that added
		legalize.If(!w.has(&arrayValues), legalize.SplitArrayValues),
		legalize.If(!w.has(&preciseArithmetic), legalize.Always(legalize.DropIdlePrecise)),
	)
}

func (w *writer) removeSwitches(m *ir.Module) {
	legalize.RemoveSwitches(m, func(branch ir.ID) bool { return w.legacy || m.Width(m.Type(m.Arg(branch, 0))) != 32 })
}

func (w *writer) bufferPushConstants(m *ir.Module) {
	w.history.pushed = legalize.PushConstantsToBuffer(m, pushConstantSet, 0)
}

// pushConstantSet is a set that no module has.
const pushConstantSet = 1<<32 - 1

// specializeCalls removes the parameters that GLSL cannot declare. An inout parameter is a copy, which is
// wrong for memory that others see, and a storage image's format and qualifiers are part of its declaration.
func (w *writer) specializeCalls(m *ir.Module) error {
	byVariable := comparesUnlikeItsType(m)
	return legalize.SpecializeCalls(m, func(typ ir.ID) bool {
		if m.Op(typ) == grammar.OpTypePointer {
			switch m.StorageClass(typ) {
			case grammar.StorageClassFunction, grammar.StorageClassPhysicalStorageBuffer:
				return false
			case grammar.StorageClassUniformConstant:
				typ = m.Pointee(typ)
			default:
				return true
			}
		}
		switch inner := m.WithoutArrays(typ); m.Op(inner) {
		case grammar.OpTypeSampledImage:
			return byVariable || m.Op(typ) == grammar.OpTypeRuntimeArray
		case grammar.OpTypeImage:
			return !w.vulkan || isStorageImage(m, inner) || m.Op(typ) == grammar.OpTypeRuntimeArray
		case grammar.OpTypeSampler:
			return !w.vulkan || m.Op(typ) == grammar.OpTypeRuntimeArray
		}
		return false
	})
}

func (w *writer) freeze(m *ir.Module) {
	switch {
	case w.legacy:
		w.history.frozen = legalize.FreezeComputed(m)
		fallthrough
	case !w.vulkan, !isPlainWorkgroupSize(m):
		w.history.frozen = append(w.history.frozen, legalize.FreezeSizes(m, true)...)
	}
}

// isPlainWorkgroupSize reports whether local_size_x_id and its kin can state the size.
func isPlainWorkgroupSize(m *ir.Module) bool {
	if !slices.ContainsFunc(m.Sections[ir.Globals], func(id ir.ID) bool { return m.Op(id) == grammar.OpSpecConstantOp }) {
		return true
	}
	size, _ := analysis.New(m).WorkgroupSize(analysis.EntryPoints(m)[0])
	return !slices.ContainsFunc(size[:], func(e analysis.Extent) bool { return e.Specialized && !e.SpecID.Set })
}

func (w *writer) cannotInitialize(variable ir.ID) bool {
	typ := w.m.Type(variable)
	switch w.m.StorageClass(typ) {
	case grammar.StorageClassOutput:
		return true
	case grammar.StorageClassPrivate:
		return !w.has(&arrayValues) && legalize.HoldsArray(w.m, w.m.Pointee(typ))
	}
	return false
}

// expandIndexing turns an index into an array of resources into a switch, where OpenGL cannot take it as it is.
func (w *writer) expandIndexing(m *ir.Module) error {
	isSamplerArray := func(id ir.ID) bool { return m.IsArray(id) && m.Op(m.Arg(id, 0)) == grammar.OpTypeSampler }
	if !w.has(&indexedStorage) && (w.es || !w.has(&indexedResources)) || hasNonUniform(m) || slices.ContainsFunc(m.Sections[ir.Globals], isSamplerArray) {
		size := m.Len()
		if err := legalize.ExpandResourceIndexing(m); err != nil || m.Len() == size {
			return err
		}
		opt.Apply(m, opt.DeadCode) // the indexing that it replaced
		legalize.Prune(m, false)
	}
	return nil
}

func (w *writer) combineSamplers(m *ir.Module) (err error) {
	w.history.samplers, err = legalize.CombineSamplers(m)
	return err
}

func (w *writer) lowerWidths(m *ir.Module) error {
	names := "int8,int16"
	if !w.offers(&longs) {
		names += ",int64"
	}
	if !legalize.HasOtherWidths(m) {
		return nil
	}
	if err := legalize.LowerWidths(m, names); err != nil {
		return err
	}
	legalize.Prune(m, false)
	return nil
}

// flattenStageVariables gives each location a variable of its own, where a version cannot declare the whole.
// The choice depends only on the type, so two stages make the same one.
func (w *writer) flattenStageVariables(m *ir.Module) error {
	model := w.entry.Model
	if model != grammar.ExecutionModelVertex && model != grammar.ExecutionModelFragment {
		return nil
	}
	var index *ir.Index
	merging := legalize.MergeEnds
	if w.has(&enhancedLayouts) {
		merging = legalize.MergeNone
	} else if w.has(&varyingLocations) {
		merging = legalize.MergeAll
	}
	return legalize.FlattenVariables(m, merging, func(variable ir.ID) bool {
		typ := m.Pointee(m.Type(variable))
		inner := m.WithoutArrays(typ)
		if index == nil {
			index = ir.NewIndex(m)
		}
		_, isBuiltIn := index.MemberValue(inner, 0, grammar.DecorationBuiltIn)
		isStruct, isNested := m.Op(inner) == grammar.OpTypeStruct, m.IsArray(typ) && m.IsArray(m.Arg(typ, 0))
		switch {
		case isBuiltIn:
			return false
		case w.facesHost(m.StorageClass(m.Type(variable))):
			return isStruct || isNested || m.IsArray(typ) && (w.es || w.version < 150)
		case w.es && w.version >= 310:
			isBlock := index.Has(inner, grammar.DecorationBlock)
			return isNested || isStruct && !isBlock && (m.IsArray(typ) || slices.ContainsFunc(m.Args(inner), func(t ir.ID) bool { return m.Width(t) == 0 }))
		}
		return isNested && !w.has(&nestedArrays) || isStruct && !w.has(&stageBlocks)
	})
}

// polyfills lists the functions that a version may lack, by the names that legalize.Polyfill takes.
var polyfills = [...]struct {
	names      []string
	glsl, essl int // the first versions that have them
}{
	{[]string{"transpose", "outerProduct"}, 120, 300},
	{[]string{"trunc", "round", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "modf", "integerMinMax", "smod", "srem"}, 130, 300},
	{[]string{"inverse"}, 140, 300},
	{[]string{"determinant"}, 150, 300},
	{[]string{"integer", "exponent", "packUnorm4x8", "packSnorm4x8", "unpackUnorm4x8", "unpackSnorm4x8"}, 400, 310},
	{[]string{"packUnorm2x16", "unpackUnorm2x16"}, 400, 300},
	{[]string{"packSnorm2x16", "unpackSnorm2x16", "packHalf2x16", "unpackHalf2x16"}, 420, 300},
}

// polyfill replaces the functions that the version lacks.
func (w *writer) polyfill(m *ir.Module) error {
	names, needed := w.missingFunctions()
	if w.vulkan && !needed {
		return nil
	}
	for _, row := range &polyfills {
		if w.es && w.version < row.essl || !w.es && w.version < row.glsl {
			names = append(names, row.names...)
		}
	}
	if w.legacy { // no formula can do without bits
		names = slices.DeleteFunc(names, func(name string) bool { return name == "nmin" || name == "nmax" || name == "nclamp" })
		if err := legalize.Polyfill(m, names...); err != nil {
			return err
		}
		return legalize.Polyfill(m, "trunc", "srem")
	}
	return legalize.Polyfill(m, names...)
}

// missingFunctions lists the polyfills for what no version has, and reports whether the module needs one.
func (w *writer) missingFunctions() (names []string, needed bool) {
	m := w.m
	names = []string{"quantizeToF16", "nmin", "nmax", "nclamp", "integerDot", "integerFunctions2"}
	add := func(name string) {
		if needed = true; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for id := range m.Code() {
		switch op := m.Op(id); {
		case op == grammar.OpQuantizeToF16, op >= grammar.OpSDot && op <= grammar.OpSUDotAccSat,
			op >= grammar.OpUCountLeadingZerosINTEL && op <= grammar.OpUMul32x16INTEL:
			needed = true
		case op >= grammar.OpBitFieldInsert && op <= grammar.OpBitCount, op >= grammar.OpIAddCarry && op <= grammar.OpSMulExtended:
			if typ := m.Type(m.Arg(id, 0)); m.Width(typ) != 32 && op != grammar.OpBitCount || op == grammar.OpSMulExtended && !m.IsSigned(typ) {
				add("integer")
			} else if op >= grammar.OpUMulExtended && op <= grammar.OpSMulExtended && m.Op(typ) == grammar.OpTypeVector && !w.vulkan {
				add("umulExtended") // Mesa 22 puts the components in the wrong places if it finds the vectors constant
				add("imulExtended")
			}
		case op == grammar.OpExtInst && m.ExtSet(m.Arg(id, 0)).IsGLSL():
			switch grammar.ExtOp(m.Arg(id, 1)) {
			case grammar.GLSLNMin, grammar.GLSLNMax, grammar.GLSLNClamp:
				needed = true
			case grammar.GLSLFrexp:
				if !m.IsSigned(m.Pointee(m.Type(m.Arg(id, 3)))) {
					add("frexp")
				}
			case grammar.GLSLFrexpStruct:
				if !m.IsSigned(m.Element(m.Type(id), 1)) {
					add("frexp")
				}
			}
		}
	}
	return names, needed
}
