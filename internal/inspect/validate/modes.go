package validate

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// modes is a set of execution modes, as rows of modeRules.
type modes uint64

// The first rows of modeRules come in groups.
const (
	originModes     modes = 0b11
	depthModes      modes = 0b111 << 2
	interlockModes  modes = 0b111111 << 5
	spacingModes    modes = 0b111 << 11
	orderModes      modes = 0b11 << 14
	geometryInputs  modes = 0b11111 << 16
	domainModes     modes = 0b111 << 20
	geometryOutputs modes = 0b111 << 23
	meshOutputs     modes = 0b111 << 25
	derivativeModes modes = 0b11 << 28
	sizeModes       modes = 0b111 << 30
	outputVertices  modes = 1 << 33
	outputPrimitive modes = 1 << 34
	depthReplacing  modes = 1 << 35
	reconverges     modes = 1 << 36
	stencilFront    modes = 0b111 << 46
	stencilBack     modes = 0b111 << 49
)

// modeRules lists the stages that can have each execution mode. Any can have those not listed.
var modeRules = [...]struct {
	mode   grammar.ExecutionMode
	stages stages
}{
	{grammar.ExecutionModeOriginUpperLeft, fragment},
	{grammar.ExecutionModeOriginLowerLeft, fragment},
	{grammar.ExecutionModeDepthGreater, fragment},
	{grammar.ExecutionModeDepthLess, fragment},
	{grammar.ExecutionModeDepthUnchanged, fragment},
	{grammar.ExecutionModePixelInterlockOrderedEXT, fragment},
	{grammar.ExecutionModePixelInterlockUnorderedEXT, fragment},
	{grammar.ExecutionModeSampleInterlockOrderedEXT, fragment},
	{grammar.ExecutionModeSampleInterlockUnorderedEXT, fragment},
	{grammar.ExecutionModeShadingRateInterlockOrderedEXT, fragment},
	{grammar.ExecutionModeShadingRateInterlockUnorderedEXT, fragment},
	{grammar.ExecutionModeSpacingEqual, tessellation},
	{grammar.ExecutionModeSpacingFractionalEven, tessellation},
	{grammar.ExecutionModeSpacingFractionalOdd, tessellation},
	{grammar.ExecutionModeVertexOrderCw, tessellation},
	{grammar.ExecutionModeVertexOrderCcw, tessellation},
	{grammar.ExecutionModeInputPoints, geometry},
	{grammar.ExecutionModeInputLines, geometry},
	{grammar.ExecutionModeInputLinesAdjacency, geometry},
	{grammar.ExecutionModeInputTrianglesAdjacency, geometry},
	{grammar.ExecutionModeTriangles, geometry | tessellation},
	{grammar.ExecutionModeQuads, tessellation},
	{grammar.ExecutionModeIsolines, tessellation},
	{grammar.ExecutionModeOutputLineStrip, geometry},
	{grammar.ExecutionModeOutputTriangleStrip, geometry},
	{grammar.ExecutionModeOutputPoints, geometry | mesh},
	{grammar.ExecutionModeOutputLinesEXT, mesh},
	{grammar.ExecutionModeOutputTrianglesEXT, mesh},
	{grammar.ExecutionModeDerivativeGroupQuadsKHR, everyStage},
	{grammar.ExecutionModeDerivativeGroupLinearKHR, everyStage},
	{grammar.ExecutionModeLocalSize, workgroups | kernel},
	{grammar.ExecutionModeLocalSizeId, workgroups | kernel},
	{grammar.ExecutionModeTileShadingRateQCOM, compute},
	{grammar.ExecutionModeOutputVertices, geometry | tessellation | mesh},
	{grammar.ExecutionModeOutputPrimitivesEXT, mesh},
	{grammar.ExecutionModeDepthReplacing, fragment},
	{grammar.ExecutionModeMaximallyReconvergesKHR, everyStage},
	{grammar.ExecutionModeInvocations, geometry},
	{grammar.ExecutionModePointMode, tessellation},
	{grammar.ExecutionModePixelCenterInteger, fragment},
	{grammar.ExecutionModeEarlyFragmentTests, fragment},
	{grammar.ExecutionModeEarlyAndLateFragmentTestsAMD, fragment},
	{grammar.ExecutionModeNonCoherentColorAttachmentReadEXT, fragment},
	{grammar.ExecutionModeNonCoherentDepthAttachmentReadEXT, fragment},
	{grammar.ExecutionModeNonCoherentStencilAttachmentReadEXT, fragment},
	{grammar.ExecutionModeNonCoherentTileAttachmentReadQCOM, fragment},
	{grammar.ExecutionModeStencilRefUnchangedFrontAMD, fragment},
	{grammar.ExecutionModeStencilRefGreaterFrontAMD, fragment},
	{grammar.ExecutionModeStencilRefLessFrontAMD, fragment},
	{grammar.ExecutionModeStencilRefUnchangedBackAMD, fragment},
	{grammar.ExecutionModeStencilRefGreaterBackAMD, fragment},
	{grammar.ExecutionModeStencilRefLessBackAMD, fragment},
	{grammar.ExecutionModeRequireFullQuadsKHR, fragment},
	{grammar.ExecutionModePostDepthCoverage, fragment},
	{grammar.ExecutionModeStencilRefReplacingEXT, fragment},
	{grammar.ExecutionModeQuadDerivativesKHR, fragment | compute},
	{grammar.ExecutionModeLocalSizeHint, kernel},
	{grammar.ExecutionModeLocalSizeHintId, kernel},
	{grammar.ExecutionModeVecTypeHint, kernel},
	{grammar.ExecutionModeContractionOff, kernel},
}

// modeGroups lists the modes of which a stage has at most one, or exactly one.
var modeGroups = [...]struct {
	stages   stages
	modes    modes
	required bool
}{
	{fragment, originModes, true},
	{fragment, depthModes, false},
	{fragment, interlockModes, false},
	{fragment, stencilFront, false},
	{fragment, stencilBack, false},
	{tessellation, spacingModes, false},
	{tessellation, orderModes, false},
	{tessellation, domainModes, false},
	{geometry, geometryInputs, true},
	{geometry, geometryOutputs, true},
	{meshEXT, meshOutputs, true},
	{meshEXT, outputVertices, true},
	{meshEXT, outputPrimitive, true},
}

func (m modes) String() string {
	var names []grammar.ExecutionMode
	for ; m != 0; m &= m - 1 {
		names = append(names, modeRules[bits.TrailingZeros64(uint64(m))].mode)
	}
	return cmp.Or(oneOf(names), "none")
}

func checkExecutionMode(c *checker) {
	f := &c.functions[c.defs[c.wantRole(0, roleFunction)].block]
	c.require(f.models != 0, "the function is not an entry point")
	mode := grammar.ExecutionMode(c.args[1])
	takesIDs := len(c.args) > 2 && c.Kinds(c.inst)[2].IsID()
	c.require(takesIDs == (c.op == grammar.OpExecutionModeId), "OpExecutionModeId is for the modes that take ids, and for no others")
	for i := range modeRules {
		if row := &modeRules[i]; row.mode == mode {
			if wrong := f.models &^ row.stages; wrong != 0 {
				c.mismatch("the mode "+mode.String()+" is on the wrong kind of entry point", row.stages.String(), wrong.String())
			}
			f.modes |= 1 << i
			break
		}
	}
	c.unique = append(c.unique, c.inst)
	switch mode {
	case grammar.ExecutionModeTileShadingRateQCOM:
		c.require(bits.OnesCount32(uint32(c.args[2])) == 1 && bits.OnesCount32(uint32(c.args[3])) == 1,
			"a tile shading rate's width and height are powers of two")
	case grammar.ExecutionModeOriginLowerLeft, grammar.ExecutionModePixelCenterInteger:
		c.require(!c.vulkan, "Vulkan has neither OriginLowerLeft nor PixelCenterInteger")
	case grammar.ExecutionModeOutputVertices, grammar.ExecutionModeOutputPrimitivesEXT:
		c.require(c.args[2] != 0 || !c.vulkan || f.models&meshEXT == 0, "in Vulkan, a mesh shader's output count is at least 1")
		if mode == grammar.ExecutionModeOutputPrimitivesEXT {
			f.primitives = uint32(c.args[2])
		} else {
			f.vertices = uint32(c.args[2])
		}
	case grammar.ExecutionModeLocalSize:
		f.localSize = c.inst
	case grammar.ExecutionModeLocalSizeId:
		c.require(!c.vulkan || c.options.Env.Version >= 13 || c.options.AllowLocalSizeID, "before Vulkan 1.3, LocalSizeId needs an optional feature")
		for n := 2; n < len(c.args); n++ {
			c.want(n, anInt|constant)
		}
		f.localSize = c.inst
	case grammar.ExecutionModeFPFastMathDefault:
		c.wantTypeOperand(2, aFloat)
		c.want(3, i32|constant)
	}
}

func (c *entryChecker) modeCombinations(e *entry) {
	for i := range modeGroups {
		group := &modeGroups[i]
		if group.stages&e.stage == 0 {
			continue
		}
		if found := e.modes & group.modes; found&(found-1) != 0 {
			c.fail("an entry point can have only one of the modes %v", found)
		} else if found == 0 && group.required {
			c.fail("a %v entry point needs the execution mode %v", e.stage, group.modes)
		}
	}
	c.require(!c.vulkan || e.stage&workgroups == 0 || e.modes&sizeModes != 0 || c.workgroupSize,
		"in Vulkan, a compute, task or mesh shader needs LocalSize, LocalSizeId or the built-in WorkgroupSize")
	c.require(e.stage&(compute|fragment) != 0 || !c.has(grammar.CapabilityTileShadingQCOM),
		"the capability TileShadingQCOM is for compute and fragment shaders")
	if e.localSize != 0 && !c.workgroupSize {
		c.at(e.localSize)
		c.localSize(e.modes)
		c.at(e.inst)
	}
}

// localSize checks the current LocalSize or LocalSizeId against the entry point's other modes.
func (c *entryChecker) localSize(others modes) {
	var size [3]uint64
	for i, word := range c.args[2:] {
		known := true
		if size[i] = uint64(word); c.op == grammar.OpExecutionModeId {
			size[i], known = c.ConstBits(word)
		}
		if !known {
			return
		}
		c.require(size[i] != 0, "a workgroup's size is at least 1")
	}
	const quads = derivativeModes &^ (derivativeModes << 1)
	c.require(others&quads == 0 || size[0]%2 == 0 && size[1]%2 == 0, "DerivativeGroupQuadsKHR needs an even width and height")
	c.require(others&derivativeModes == 0 || size[0]*size[1]*size[2]%4 == 0, "derivatives need a workgroup whose size is a multiple of 4")
}

func checkUniqueModes(c *checker) {
	key := func(id ir.ID) []ir.Word {
		switch grammar.ExecutionMode(c.Arg(id, 1)) {
		case grammar.ExecutionModeDenormPreserve, grammar.ExecutionModeDenormFlushToZero, grammar.ExecutionModeSignedZeroInfNanPreserve,
			grammar.ExecutionModeRoundingModeRTE, grammar.ExecutionModeRoundingModeRTZ, grammar.ExecutionModeFPFastMathDefault,
			grammar.ExecutionModeRoundingModeRTPINTEL, grammar.ExecutionModeRoundingModeRTNINTEL,
			grammar.ExecutionModeFloatingPointModeALTINTEL, grammar.ExecutionModeFloatingPointModeIEEEINTEL:
			return c.Args(id)[:3] // once for each width
		}
		return c.Args(id)[:2]
	}
	c.distinct(func(a, b ir.ID) int { return slices.Compare(key(a), key(b)) }, "the entry point already has this mode")
}

// checkEntryPoint is the rule for OpEntryPoint. The rest must wait for the execution modes.
func checkEntryPoint(c *checker) {
	main := c.wantRole(1, roleFunction)
	f, stage := &c.functions[c.defs[main].block], stageOf(grammar.ExecutionModel(c.args[0]))
	f.models |= stage
	c.require(c.is(c.Type(main), void), "an entry point returns void")
	c.require(stage == kernel || len(c.Args(c.Arg(main, 1))) == 1, "an entry point has no parameters")
	c.require(!f.called, "an entry point cannot also be called")
	c.require(!c.attributesOf(main).has(1<<grammar.DecorationLinkageAttributes|decImport), "an entry point cannot have a linkage")
}
