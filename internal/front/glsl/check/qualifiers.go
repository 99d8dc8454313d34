package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// qualifierRow is what a qualifier of one word means.
type qualifierRow struct {
	storage   types.Storage
	flag      types.Flags
	precision types.Precision
	stages    dialect.StageSet // empty for all
	order     uint8            // where it must stand, in the versions that prescribe an order
}

const (
	orderPrecise = iota + 1
	orderInvariant
	orderInterpolation
	orderAuxiliary
	orderConst
	orderStorage
	orderPrecision
)

const (
	tracesRays = dialect.InRayGeneration | dialect.InClosestHit | dialect.InMiss
	seesRays   = dialect.InAnyHit | dialect.InClosestHit | dialect.InMiss
	seesHits   = dialect.InIntersection | dialect.InAnyHit | dialect.InClosestHit
)

var qualifierRows = [syntax.NumKeywords]qualifierRow{
	syntax.Const:     {flag: types.Const, order: orderConst},
	syntax.In:        {storage: types.ParamIn, order: orderStorage},
	syntax.Out:       {storage: types.ParamOut, order: orderStorage},
	syntax.InOut:     {storage: types.ParamInOut, order: orderStorage},
	syntax.Attribute: {storage: types.Input, order: orderStorage, stages: dialect.InVertex},
	syntax.Varying:   {storage: types.Output, order: orderStorage, stages: dialect.InVertex | dialect.InGeometry | dialect.InFragment},
	syntax.Uniform:   {storage: types.Uniform, order: orderStorage},
	syntax.Buffer:    {storage: types.Buffer, order: orderStorage},
	syntax.Shared:    {storage: types.Shared, order: orderStorage, stages: dialect.InWorkgroups},

	syntax.TaskPayloadShared:    {storage: types.TaskPayload, stages: dialect.InTask | dialect.InMesh},
	syntax.RayPayload:           {storage: types.RayPayload, stages: tracesRays | dialect.InAnyHit},
	syntax.RayPayloadNV:         {storage: types.RayPayload, stages: tracesRays | dialect.InAnyHit},
	syntax.RayPayloadIn:         {storage: types.RayPayloadIn, stages: seesRays},
	syntax.RayPayloadInNV:       {storage: types.RayPayloadIn, stages: seesRays},
	syntax.HitAttribute:         {storage: types.HitAttribute, stages: seesHits},
	syntax.HitAttributeNV:       {storage: types.HitAttribute, stages: seesHits},
	syntax.CallableData:         {storage: types.CallableData, stages: tracesRays | dialect.InCallable},
	syntax.CallableDataNV:       {storage: types.CallableData, stages: tracesRays | dialect.InCallable},
	syntax.CallableDataIn:       {storage: types.CallableDataIn, stages: dialect.InCallable},
	syntax.CallableDataInNV:     {storage: types.CallableDataIn, stages: dialect.InCallable},
	syntax.HitObjectAttribute:   {storage: types.HitObjectAttribute, stages: tracesRays},
	syntax.HitObjectAttributeNV: {storage: types.HitObjectAttributeNV, stages: tracesRays},
	syntax.TileImage:            {storage: types.TileImage, stages: dialect.InFragment},
	syntax.ResourceHeap:         {storage: types.ResourceHeap},
	syntax.SamplerHeap:          {storage: types.SamplerHeap},
	syntax.SPIRVStorageClass:    {storage: types.IntrinsicStorage},

	syntax.LowP:      {precision: types.Low, order: orderPrecision},
	syntax.MediumP:   {precision: types.Medium, order: orderPrecision},
	syntax.HighP:     {precision: types.High, order: orderPrecision},
	syntax.Invariant: {flag: types.Invariant, order: orderInvariant},
	syntax.Precise:   {flag: types.Precise, order: orderPrecise},

	syntax.Smooth:         {flag: types.Smooth, order: orderInterpolation},
	syntax.Flat:           {flag: types.Flat, order: orderInterpolation},
	syntax.NoPerspective:  {flag: types.NoPerspective, order: orderInterpolation},
	syntax.ExplicitInterp: {flag: types.ExplicitInterpolation},
	syntax.PerVertex:      {flag: types.PerVertex, stages: dialect.InFragment},
	syntax.PerVertexNV:    {flag: types.PerVertex, stages: dialect.InFragment},
	syntax.Centroid:       {flag: types.Centroid, order: orderAuxiliary},
	syntax.Sample:         {flag: types.Sample, order: orderAuxiliary},
	syntax.Patch:          {flag: types.Patch, order: orderAuxiliary, stages: dialect.InTessellation},
	syntax.PerPrimitive:   {flag: types.PerPrimitive, stages: dialect.InMesh | dialect.InFragment},
	syntax.PerPrimitiveNV: {flag: types.PerPrimitive, stages: dialect.InMesh | dialect.InFragment},
	syntax.PerView:        {flag: types.PerView, stages: dialect.InMesh},
	syntax.Task:           {flag: types.PerTask, stages: dialect.InTask | dialect.InMesh},

	syntax.Coherent:            {flag: types.Coherent},
	syntax.DeviceCoherent:      {flag: types.DeviceCoherent},
	syntax.QueueFamilyCoherent: {flag: types.QueueFamilyCoherent},
	syntax.WorkgroupCoherent:   {flag: types.WorkgroupCoherent},
	syntax.SubgroupCoherent:    {flag: types.SubgroupCoherent},
	syntax.ShaderCallCoherent:  {flag: types.ShaderCallCoherent},
	syntax.NonPrivate:          {flag: types.NonPrivate},
	syntax.Volatile:            {flag: types.Volatile},
	syntax.Restrict:            {flag: types.Restrict},
	syntax.ReadOnly:            {flag: types.ReadOnly},
	syntax.WriteOnly:           {flag: types.WriteOnly},
	syntax.NonTemporal:         {flag: types.NonTemporal},
	syntax.KeywordNonUniform:   {flag: types.NonUniform},
	syntax.Subroutine:          {flag: types.Subroutine},
	syntax.SPIRVByReference:    {flag: types.ByReference},
	syntax.SPIRVLiteral:        {flag: types.Literal},
}

// flagName spells one of the flags.
func flagName(flags types.Flags) string {
	for keyword := range syntax.NumKeywords {
		if flags.Has(qualifierRows[keyword].flag) {
			return keyword.String()
		}
	}
	return ""
}

var (
	anyOrder = &need{Desktop: 420, ES: 310, Extensions: exts{dialect.ARB_shading_language_420pack, dialect.EXT_gpu_shader4},
		Or: &need{Rules: dialect.UnderRelaxed}}
	inAndOut = &need{Desktop: 130, ES: 300, Extensions: exts{dialect.EXT_gpu_shader4, dialect.ARB_geometry_shader4, dialect.EXT_geometry_shader4,
		dialect.ARB_explicit_attrib_location, dialect.ARB_fragment_coord_conventions, dialect.ARB_separate_shader_objects, dialect.EXT_separate_shader_objects},
		Or: &need{Rules: dialect.UnderRelaxed}}
)

// words combines the qualifiers that are single words. In, out and inout give a parameter's storage.
func (c *Checker) words(list []syntax.Qualifier) (q types.Qualifiers) {
	var last syntax.Keyword
	for i := range list {
		word, row := &list[i], &qualifierRows[list[i].Keyword]
		if row.stages != 0 && !row.stages.Has(c.Stage) {
			c.errorf(word.Pos, "'%v' is available only in %v shaders", word.Keyword, row.stages)
		}
		if word.Keyword == syntax.Layout && qualifierRows[last].order >= orderStorage && !c.Meets(anyOrder) && !c.emitsSPIRV() {
			c.unavailable(anyOrder, word.Pos, "'layout' after '%v'", last)
		}
		if row.order != 0 {
			if row.order < qualifierRows[last].order && !c.Meets(anyOrder) {
				c.unavailable(anyOrder, word.Pos, "'%v' after '%v'", word.Keyword, last)
			}
			last = word.Keyword
		}
		switch {
		case row.storage != types.Temporary:
			q.Storage = c.combineStorage(q.Storage, word, list)
		case row.precision != types.NoPrecision && q.Precision != types.NoPrecision:
			c.errorf(word.Pos, "there can be only one precision qualifier")
		case row.flag != 0:
			c.checkExclusive(q.Flags, word)
		}
		q.Flags, q.Precision = q.Flags|row.flag, max(q.Precision, row.precision)
	}
	return q
}

func (c *Checker) combineStorage(earlier types.Storage, word *syntax.Qualifier, list []syntax.Qualifier) types.Storage {
	storage := qualifierRows[word.Keyword].storage
	if word.Keyword == syntax.Varying && c.Stage == front.Fragment {
		storage = types.Input
	}
	switch {
	case earlier == types.Temporary:
	case earlier == types.ParamIn && storage == types.ParamOut, earlier == types.ParamOut && storage == types.ParamIn:
		if c.Rules == dialect.OpenGL && !c.Meets(anyOrder) {
			c.errorf(word.Pos, "write 'inout', not 'in' and 'out'")
		}
		return types.ParamInOut
	case hasKeyword(list, syntax.Varying) && (storage == types.ParamIn || storage == types.ParamOut) && !c.AtLeast(150, 100) && c.Meets(inAndOut):
	default: // the case above is "varying out" and "varying in", as old extensions spell them
		c.errorf(word.Pos, "'%v' is a second storage qualifier", word.Keyword)
		return earlier
	}
	return storage
}

func hasKeyword(list []syntax.Qualifier, keyword syntax.Keyword) bool {
	return findQualifier(list, keyword) != nil
}

func findQualifier(list []syntax.Qualifier, keyword syntax.Keyword) *syntax.Qualifier {
	for i := range list {
		if list[i].Keyword == keyword {
			return &list[i]
		}
	}
	return nil
}

func (c *Checker) checkExclusive(earlier types.Flags, word *syntax.Qualifier) {
	flag := qualifierRows[word.Keyword].flag
	if earlier.Has(flag) {
		c.errorf(word.Pos, "'%v' is repeated", word.Keyword)
		return
	}
	for _, group := range [...]types.Flags{types.Interpolation, types.Centroid | types.Sample | types.Patch, types.AnyCoherent} {
		if flag.Has(group) && earlier.Has(group) {
			c.errorf(word.Pos, "'%v' cannot be combined with '%s'", word.Keyword, flagName(earlier&group))
		}
	}
}

// globalQualifiers reads the qualifiers of a declaration outside functions.
func (c *Checker) globalQualifiers(d *syntax.Decl, at place) types.Qualifiers {
	q := c.words(d.Qualifiers)
	switch q.Storage {
	case types.Temporary:
		q.Storage = types.Global
	case types.ParamIn:
		c.require(inAndOut, d.Pos, "'in' outside a parameter list")
		q.Storage = types.Input
	case types.ParamOut:
		c.require(inAndOut, d.Pos, "'out' outside a parameter list")
		q.Storage = types.Output
	case types.ParamInOut:
		if c.Stage != front.Fragment || !c.Enabled.Has(dialect.EXT_shader_framebuffer_fetch) &&
			!c.Enabled.Has(dialect.EXT_shader_framebuffer_fetch_non_coherent) {
			c.errorf(d.Pos, "'inout' is only for parameters")
		}
		q.Storage = types.Output
	}
	if q.Flags.Has(types.Const) && q.Storage != types.Global {
		c.errorf(d.Pos, "'const' cannot be combined with '%v'", q.Storage)
		q.Flags &^= types.Const
	}
	c.qualifyFurther(&q, d.Qualifiers, at)
	return q
}

// qualifyFurther adds the qualifiers with arguments, whose meaning depends on the storage.
func (c *Checker) qualifyFurther(q *types.Qualifiers, list []syntax.Qualifier, at place) {
	layouts := 0
	for i := range list {
		switch word := &list[i]; word.Keyword {
		case syntax.Layout:
			if layouts++; layouts == 2 && !c.Enabled.Has(dialect.ARB_enhanced_layouts) {
				c.require(anyOrder, word.Pos, "a second layout(...)")
			}
			c.layoutQualifier(q, word, at)
		case syntax.SPIRVDecorate, syntax.SPIRVDecorateID, syntax.SPIRVDecorateString, syntax.SPIRVStorageClass:
			c.intrinsicQualifier(q, word)
		}
	}
}

// memberQualifiers reads the qualifiers of a member of a struct or, given its qualifiers, of a block.
func (c *Checker) memberQualifiers(d *syntax.Decl, block *types.Qualifiers) types.Qualifiers {
	q := c.words(d.Qualifiers)
	if block == nil {
		for _, word := range d.Qualifiers {
			if qualifierRows[word.Keyword].precision == types.NoPrecision && word.Keyword != syntax.Precise && !c.qualifiesMembers() {
				c.errorf(word.Pos, "a member of a struct cannot be qualified with '%v'", word.Keyword)
			}
		}
		if c.qualifiesMembers() {
			q.Storage = types.Uniform
			c.qualifyFurther(&q, d.Qualifiers, onMember)
		}
		return q
	}
	switch {
	case q.Storage == types.Temporary || q.Storage == block.Storage && !hasKeyword(d.Qualifiers, syntax.Varying):
	case block.Storage.IsHeap() && resource.has(q.Storage):
	case q.Storage == types.ParamIn && block.Storage == types.Input, q.Storage == types.ParamOut && block.Storage == types.Output:
	default:
		c.errorf(d.Pos, "a member's storage qualifier can only repeat its block's, '%v'", block.Storage)
	}
	q.Storage = block.Storage
	c.forbid(q.Flags, types.Const|types.NonUniform|types.Subroutine|types.ByReference|types.Literal, d.Pos, "a member of a block")
	c.qualifyFurther(&q, d.Qualifiers, onMember)
	return q
}

// qualifiesMembers reports whether a struct may hold images, which need formats and memory qualifiers.
func (c *Checker) qualifiesMembers() bool { return c.bindless() || c.Meets(structuredHeaps) }

// forbid reports the first of the forbidden flags that is present.
func (c *Checker) forbid(flags, forbidden types.Flags, pos diag.Pos, what string) {
	if flags.Has(forbidden) {
		c.errorf(pos, "'%s' cannot be applied to %s", flagName(flags&forbidden), what)
	}
}

// checkFlags applies the rules that tie the qualifiers of a variable or a member to its storage and type.
func (c *Checker) checkFlags(q *types.Qualifiers, typ types.Type, pos diag.Pos) {
	if q.Flags&^(types.Const|types.Precise) == 0 {
		return
	}
	base := c.Types.Base(typ)
	isPort, isParam := q.Storage == types.Input || q.Storage == types.Output, q.Storage >= types.ParamIn && q.Storage <= types.ParamInOut
	if !isPort {
		c.forbid(q.Flags, types.Interpolation|types.Auxiliary|types.Invariant, pos, "what is neither an input nor an output")
	}
	if !isParam {
		c.forbid(q.Flags, types.ByReference|types.Literal, pos, "what is not a parameter")
	}
	if q.Storage != types.Uniform {
		c.forbid(q.Flags, types.Subroutine, pos, "what is neither a function nor a uniform")
	}
	if q.Storage > types.Input && q.Flags.Has(types.NonUniform) {
		c.forbid(q.Flags, types.NonUniform, pos, "'"+q.Storage.String()+"' storage")
	}
	switch {
	case q.Storage == types.Buffer || base.IsStorageImage() || typ == types.Invalid:
	case base.Kind() == types.KindReference || base.Kind() == types.KindTensor || q.Flags.Has(types.ByReference):
	case (q.Storage == types.Shared || q.Storage == types.Uniform && !base.IsOpaque()) && c.emitsSPIRV():
	case (isParam || q.Storage == types.Temporary) && !base.IsOpaque() && c.emitsSPIRV(): // glslc allows them, to no effect
	case q.Storage == types.Uniform || isParam && base.IsOpaque():
		c.forbid(q.Flags, types.Memory&^(types.NonTemporal|types.NonPrivate), pos, "what is neither an image nor in a buffer")
	default:
		c.forbid(q.Flags, types.Memory, pos, "what is neither an image nor in a buffer")
	}
}
