package validate

import (
	"cmp"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// stages is a set of execution models.
type stages uint32

const (
	vertex stages = 1 << iota
	tessControl
	tessEvaluation
	geometry
	fragment
	compute
	kernel
	taskNV
	meshNV
	rayGeneration
	intersection
	anyHit
	closestHit
	miss
	callable
	taskEXT
	meshEXT

	everyStage   = meshEXT<<1 - 1
	tessellation = tessControl | tessEvaluation
	task         = taskNV | taskEXT
	mesh         = meshNV | meshEXT
	workgroups   = compute | task | mesh
	hits         = intersection | anyHit | closestHit
	tracers      = rayGeneration | closestHit | miss
	rayTracing   = hits | tracers | callable
	preRaster    = vertex | tessellation | geometry
)

// The grammar lists the execution models in the order of their bits.
func stageOf(model grammar.ExecutionModel) stages {
	models := grammar.KindExecutionModel.Info().Enumerants
	for i := range models {
		if models[i].Value == uint32(model) {
			return 1 << i
		}
	}
	return 0
}

func (s stages) String() string {
	var names []string
	for i, e := range grammar.KindExecutionModel.Info().Enumerants {
		if s>>i&1 != 0 {
			names = append(names, e.Name)
		}
	}
	return cmp.Or(oneOf(names), "no stage")
}

// limit is a condition on the entry points that reach an instruction.
type limit struct {
	what    string // the instruction's opcode, if empty
	stages  stages
	modes   modes // of which an entry point needs one, if it is of the stages in modesIn
	modesIn stages
}

type limited struct {
	inst ir.ID
	*limit
}

var (
	inFragment       = limit{stages: fragment}
	inGeometry       = limit{stages: geometry}
	inRayGeneration  = limit{stages: rayGeneration}
	inTracers        = limit{stages: tracers}
	inCallers        = limit{stages: tracers | callable}
	inAnyHit         = limit{stages: anyHit}
	inIntersection   = limit{stages: intersection}
	inTask           = limit{stages: taskEXT}
	inMesh           = limit{stages: meshEXT}
	needsDerivatives = limit{"an implicit derivative", fragment | compute | taskEXT | meshEXT, derivativeModes, compute | taskEXT | meshEXT}
	needsInterlock   = limit{"", fragment, interlockModes, fragment}

	readsOutput        = limit{what: "in Vulkan, reading an output", stages: everyStage &^ meshEXT}
	readsSubpass       = limit{what: "reading a subpass input", stages: fragment}
	writesHitAttribute = limit{what: "writing a hit attribute", stages: everyStage &^ (anyHit | closestHit)}
	earlyBarrier       = limit{what: "before SPIR-V 1.3, OpControlBarrier", stages: tessControl | compute | kernel | taskNV | meshNV}
	workgroupScope     = limit{what: "in Vulkan, Workgroup scope", stages: workgroups | tessControl}
	glslWorkgroupScope = limit{what: "under the GLSL450 memory model, Workgroup memory scope", stages: workgroups}
	shaderCallScope    = limit{what: "ShaderCallKHR scope", stages: rayTracing}
)

func (c *entryChecker) withinLimit(l limited, e *entry) {
	if l.stages&e.stage != 0 && (l.modesIn&e.stage == 0 || l.modes&e.modes != 0) {
		return
	}
	c.at(l.inst)
	what := cmp.Or(l.what, c.op.String())
	c.inStages(what, l.stages, e)
	c.fail("in a %v entry point, %s needs the execution mode %v", e.stage, what, l.modes)
}

func (c *entryChecker) inStages(what string, allowed stages, e *entry) {
	if allowed&e.stage == 0 {
		c.mismatch(what+" is used by the wrong kind of entry point", allowed.String(), e.stage.String())
	}
}

// stagesWithClass returns the stages that can use variables of a storage class.
func (c *entryChecker) stagesWithClass(class grammar.StorageClass) stages {
	switch class {
	case grammar.StorageClassOutput:
		if c.vulkan {
			return everyStage &^ (compute | rayTracing)
		}
	case grammar.StorageClassWorkgroup:
		if c.vulkan {
			return workgroups
		}
	case grammar.StorageClassCallableDataKHR:
		return tracers | callable
	case grammar.StorageClassIncomingCallableDataKHR:
		return callable
	case grammar.StorageClassRayPayloadKHR, grammar.StorageClassHitObjectAttributeNV, grammar.StorageClassHitObjectAttributeEXT:
		return tracers
	case grammar.StorageClassHitAttributeKHR:
		return hits
	case grammar.StorageClassIncomingRayPayloadKHR:
		return anyHit | closestHit | miss
	case grammar.StorageClassShaderRecordBufferKHR:
		return rayTracing
	case grammar.StorageClassTaskPayloadWorkgroupEXT:
		return taskEXT | meshEXT
	case grammar.StorageClassTileImageEXT:
		return fragment
	}
	return everyStage
}
