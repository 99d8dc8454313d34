package glsl

// Under essl100 and essl300 only WebGL's extensions are used. No extension is used that merely adds a
// newer spelling, since whoever asks for an old version means to reach old drivers. Nor is one that
// glslang, the reference compiler, refuses, such as GL_EXT_clip_cull_distance.
var (
	computeStage       = feature{"compute shaders", since(430), since(310), ""}
	geometryStage      = feature{"geometry shaders", since(150), support{320, "GL_EXT_geometry_shader", 310}, ""}
	tessellationStages = feature{"tessellation shaders", since(400), support{320, "GL_EXT_tessellation_shader", 310}, ""}
	rayTracing         = feature{name: "ray tracing", vulkan: "GL_EXT_ray_tracing"}
	rayQueries         = feature{name: "ray queries", vulkan: "GL_EXT_ray_query"}
	positionFetch      = feature{name: "the positions of a hit triangle", vulkan: "GL_EXT_ray_tracing_position_fetch"}

	integers       = feature{"operations on bits", since(130), since(300), ""}
	bitCasts       = feature{"reading a float's bits", support{330, "GL_ARB_shader_bit_encoding", 130}, since(300), ""}
	doubles        = feature{name: "64-bit floats", glsl: since(400)}
	halves         = feature{name: "16-bit floats", vulkan: "GL_EXT_shader_explicit_arithmetic_types_float16"}
	longs          = feature{"64-bit integers", support{0, "GL_ARB_gpu_shader_int64", 400}, support{}, "GL_EXT_shader_explicit_arithmetic_types_int64"}
	shorts         = feature{name: "16-bit integers", vulkan: "GL_EXT_shader_explicit_arithmetic_types_int16"}
	octets         = feature{name: "8-bit integers", vulkan: "GL_EXT_shader_explicit_arithmetic_types_int8"}
	oblongMatrices = feature{"a matrix that is not square", since(120), since(300), ""}
	arrayValues    = feature{"this use of a whole array", since(120), since(300), ""}
	nestedArrays   = feature{"arrays of arrays", since(430), since(310), ""}
	references     = feature{name: "buffer references", vulkan: "GL_EXT_buffer_reference"}
	matrixTiles    = feature{name: "cooperative matrices", vulkan: "GL_KHR_cooperative_matrix"}
	longVectors    = feature{name: "a vector of other than two, three or four components", vulkan: "GL_EXT_long_vector"}

	preciseArithmetic = feature{"precise", support{400, "GL_ARB_gpu_shader5", 150}, support{320, "GL_EXT_gpu_shader5", 310}, ""}
	fusedMultiply     = feature{"fma", since(400), since(320), ""}
	integerMix        = feature{"mix on integers", since(450), since(310), ""}
	derivatives       = feature{"derivatives", since(120), support{300, "GL_OES_standard_derivatives", 100}, ""}
	derivativeControl = feature{name: "fine and coarse derivatives", glsl: support{450, "GL_ARB_derivative_control", 400}}
	interpolation     = feature{"interpolation functions", since(400), support{320, "GL_OES_shader_multisample_interpolation", 310}, ""}
	vertexStreams     = feature{name: "vertex streams", glsl: since(400)}
	geometryInstances = feature{"geometry shader invocations", since(400), since(310), ""}
	interlocks        = feature{"fragment shader interlock", support{0, "GL_ARB_fragment_shader_interlock", 420}, support{}, "GL_ARB_fragment_shader_interlock"}

	uniformBlocks      = feature{"uniform blocks", since(140), since(300), ""}
	namedBlocks        = feature{"an array of uniform blocks", since(150), since(300), ""}
	storageBuffers     = feature{"storage buffers", since(430), since(310), ""}
	storageImages      = feature{"storage images", since(420), since(310), ""}
	atomicCounters     = feature{"atomic counters", since(420), since(310), ""}
	bindings           = feature{"bindings", since(420), since(310), ""}
	uniformLocations   = feature{"locations of uniforms", since(430), since(310), ""}
	enhancedLayouts    = feature{name: "explicit offsets, components and transform feedback", glsl: since(440)}
	indexedResources   = feature{"an array of textures or uniform blocks that is indexed at run time", since(400), since(320), ""}
	indexedStorage     = feature{name: "an array of storage buffers or images that is indexed at run time", glsl: since(420)}
	divergentResources = feature{name: "an array of resources with no fixed length, or with a nonuniform index", vulkan: "GL_EXT_nonuniform_qualifier"}
	memoryScopes       = feature{name: "memory scopes", vulkan: "GL_KHR_memory_scope_semantics"}

	endLocations       = feature{"locations", since(330), since(300), ""}
	varyingLocations   = feature{"locations of varyings", since(410), since(310), ""}
	blockLocations     = feature{"locations of blocks", since(440), since(310), ""}
	stageBlocks        = feature{"input and output blocks", since(150), support{320, "GL_EXT_shader_io_blocks", 310}, ""}
	flatVaryings       = feature{"flat or integer varyings", since(130), since(300), ""}
	integerOutputs     = feature{"integer outputs", since(130), since(300), ""}
	centroidVaryings   = feature{"centroid interpolation", since(120), since(300), ""}
	linearVaryings     = feature{"noperspective interpolation", since(130), support{0, "GL_NV_shader_noperspective_interpolation", 300}, ""}
	sampleVaryings     = feature{"interpolation for each sample", since(400), support{320, "GL_OES_shader_multisample_interpolation", 300}, ""}
	dualSources        = feature{"a second source for blending", since(330), support{0, "GL_EXT_blend_func_extended", 100}, ""}
	drawBuffers        = feature{"several outputs", since(120), support{300, "GL_EXT_draw_buffers", 100}, ""}
	fragmentDepth      = feature{"writing depth", since(120), support{300, "GL_EXT_frag_depth", 100}, ""}
	conservativeDepth  = feature{"conservative depth", since(420), support{}, ""}
	earlyTests         = feature{"early fragment tests", support{420, "GL_ARB_shader_image_load_store", 130}, since(310), ""}
	pixelCenters       = feature{name: "integer pixel centers", glsl: since(150)}
	vertexIDs          = feature{"the vertex index", since(130), since(300), ""}
	instanceIDs        = feature{"the instance index", since(140), since(300), ""}
	drawParameters     = feature{name: "the draw index", glsl: support{460, "GL_ARB_shader_draw_parameters", 330}}
	clipDistances      = feature{name: "clip distances", glsl: since(130)}
	cullDistances      = feature{name: "cull distances", glsl: since(450)}
	sampleShading      = feature{"the built-ins of sample shading", since(400), support{320, "GL_OES_sample_variables", 310}, ""}
	primitiveIDs       = feature{"the primitive index", since(150), support{320, "GL_EXT_geometry_shader", 310}, ""}
	layerInputs        = feature{"reading the layer", since(430), support{320, "GL_EXT_geometry_shader", 310}, ""}
	viewportInputs     = feature{name: "reading the viewport index", glsl: since(430)}
	viewportOutputs    = feature{name: "writing the viewport index", glsl: since(410)}
	earlyLayers        = feature{"writing the layer or the viewport index outside a geometry shader", support{0, "GL_ARB_shader_viewport_layer_array", 410}, support{}, "GL_ARB_shader_viewport_layer_array"}
	helperInvocations  = feature{"asking for helper invocations", since(450), since(310), ""}
	stencilOutputs     = feature{"writing the stencil reference", support{0, "GL_ARB_shader_stencil_export", 140}, support{}, "GL_ARB_shader_stencil_export"}
	subgroups          = feature{name: "subgroups", vulkan: "GL_KHR_shader_subgroup_basic"}
	ballots            = feature{name: "subgroups", vulkan: "GL_KHR_shader_subgroup_ballot"}
	barycentrics       = feature{name: "barycentric coordinates", vulkan: "GL_EXT_fragment_shader_barycentric"}
	shadingRates       = feature{name: "shading rates", vulkan: "GL_EXT_fragment_shading_rate"}
	fragmentDensities  = feature{name: "fragment density", vulkan: "GL_EXT_fragment_invocation_density"}
	multiview          = feature{name: "the view index", vulkan: "GL_EXT_multiview"}
	deviceGroups       = feature{name: "the device index", vulkan: "GL_EXT_device_group"}
	cullMasks          = feature{name: "a ray's cull mask", vulkan: "GL_EXT_ray_cull_mask"}
	tileImages         = feature{name: "tile images", vulkan: "GL_EXT_shader_tile_image"}
	computeDerivatives = feature{name: "derivatives outside a fragment shader", vulkan: "GL_KHR_compute_shader_derivatives"}
	quadControl        = feature{name: "quad control", vulkan: "GL_EXT_shader_quad_control"}
	postDepthCoverage  = feature{"coverage after the depth test", support{0, "GL_ARB_post_depth_coverage", 420}, support{}, "GL_ARB_post_depth_coverage"}
	intrinsics         = feature{vulkan: "GL_EXT_spirv_intrinsics"}

	modernTextures  = feature{"array textures, integer textures, texel offsets, fetches and size queries", since(130), since(300), ""}
	volumeTextures  = feature{"3D textures", since(120), since(300), ""}
	shadowTextures  = feature{"depth comparison", since(120), since(300), ""}
	explicitLods    = feature{"sampling at a given level or gradient", support{130, "GL_ARB_shader_texture_lod", 120}, support{300, "GL_EXT_shader_texture_lod", 100}, ""}
	rectTextures    = feature{name: "rectangle textures", glsl: since(140)}
	bufferTextures  = feature{"texel buffers", since(140), support{320, "GL_EXT_texture_buffer", 310}, ""}
	multisampling   = feature{"multisampled textures", since(150), since(310), ""}
	multisampleSets = feature{"arrays of multisampled textures", since(150), support{320, "GL_OES_texture_storage_multisample_2d_array", 310}, ""}
	cubeArrays      = feature{"cube map arrays", support{400, "GL_ARB_texture_cube_map_array", 130}, support{320, "GL_EXT_texture_cube_map_array", 310}, ""}
	gathers         = feature{"gathering texels", since(400), since(310), ""}
	gatherOffsets   = feature{"gathering at several or computed offsets", since(400), support{320, "GL_EXT_gpu_shader5", 310}, ""}
	computedOffsets = feature{name: "a texel offset that is not constant", vulkan: "GL_EXT_texture_offset_non_const"}
	shadowLods      = feature{name: "this level, bias or offset in a depth comparison", vulkan: "GL_EXT_texture_shadow_lod"}
	lodQueries      = feature{name: "asking for the level of detail", glsl: since(400)}
	levelQueries    = feature{name: "asking for the number of levels", glsl: since(430)}
	sampleQueries   = feature{name: "asking for the number of samples", glsl: support{450, "GL_ARB_shader_texture_image_samples", 430}}
	imageQueries    = feature{"asking for a storage image's size", since(430), since(310), ""}
	sparseTextures  = feature{name: "sparse textures", vulkan: "GL_ARB_sparse_texture2"}
	lodClamps       = feature{name: "a least level of detail", vulkan: "GL_ARB_sparse_texture_clamp"}
	imageAtomics    = feature{"atomic operations on images", since(420), support{320, "GL_OES_shader_image_atomic", 310}, ""}
	desktopImages   = feature{name: "this format or shape of storage image", glsl: since(420)}
	unformatted     = feature{name: "reading a storage image that has no format", vulkan: "GL_EXT_shader_image_load_formatted"}
)
