package builtin

import "github.com/goshade/goshade/internal/front/glsl/dialect"

var (
	plainOpenGL   = need{Rules: underPlainOpenGL}
	compatibility = need{Desktop: 110, DesktopRemoved: 140, Rules: underPlainOpenGL,
		Or: &need{Extensions: extensions{dialect.ARB_compatibility}, Rules: underPlainOpenGL, Or: &relaxedDesktop}}
	noise = need{Desktop: 110, Rules: underPlainOpenGL}
)

// compatibilityArea has the state of OpenGL's fixed functions, which SPIR-V lacks.
var compatibilityArea = area{
	structs: []structure{
		{"gl_DepthRangeParameters", "float near far diff", &plainOpenGL},
		{"gl_PointParameters", "float size sizeMin sizeMax fadeThresholdSize " +
			"distanceConstantAttenuation distanceLinearAttenuation distanceQuadraticAttenuation", &compatibility},
		{"gl_MaterialParameters", "vec4 emission ambient diffuse specular, float shininess", &compatibility},
		{"gl_LightSourceParameters", "vec4 ambient diffuse specular position halfVector, vec3 spotDirection, " +
			"float spotExponent spotCutoff spotCosCutoff constantAttenuation linearAttenuation quadraticAttenuation", &compatibility},
		{"gl_LightModelParameters", "vec4 ambient", &compatibility},
		{"gl_LightModelProducts", "vec4 sceneColor", &compatibility},
		{"gl_LightProducts", "vec4 ambient diffuse specular", &compatibility},
		{"gl_FogParameters", "vec4 color, float density start end scale", &compatibility},
	},
	blocks: []block{{name: "gl_PerFragment", declaration: "in block", stages: fragment, need: &need{Desktop: 150, And: &compatibility}, members: []variable{
		{"gl_FogFragCoord", "float", undecorated, anyStage, nil},
		{"gl_TexCoord", "vec4[..gl_MaxTextureCoords]", undecorated, anyStage, nil},
		{"gl_Color", "vec4", undecorated, anyStage, nil},
		{"gl_SecondaryColor", "vec4", undecorated, anyStage, nil},
	}}},
	variables: []variable{
		{"gl_DepthRange", "uniform gl_DepthRangeParameters", undecorated, anyStage, &plainOpenGL},

		{"gl_Color gl_SecondaryColor", "in vec4", undecorated, vertex | fragment, &compatibility},
		{"gl_Normal", "in vec3", undecorated, vertex, &compatibility},
		{"gl_FogCoord", "in float", undecorated, vertex, &compatibility},
		{"gl_Vertex gl_MultiTexCoord0 gl_MultiTexCoord1 gl_MultiTexCoord2 gl_MultiTexCoord3 " +
			"gl_MultiTexCoord4 gl_MultiTexCoord5 gl_MultiTexCoord6 gl_MultiTexCoord7", "in vec4", undecorated, vertex, &compatibility},
		{"gl_ClipVertex gl_FrontColor gl_BackColor gl_FrontSecondaryColor gl_BackSecondaryColor", "out vec4", undecorated, vertex | geometry, &compatibility},
		{"gl_TexCoord", "out vec4[..gl_MaxTextureCoords]", undecorated, vertex | geometry, &compatibility},
		{"gl_FogFragCoord", "out float", undecorated, vertex | geometry, &compatibility},
		{"gl_TexCoord", "in vec4[..gl_MaxTextureCoords]", undecorated, fragment, &compatibility},
		{"gl_FogFragCoord", "in float", undecorated, fragment, &compatibility},

		{"gl_ModelViewMatrix gl_ModelViewMatrixInverse gl_ModelViewMatrixTranspose gl_ModelViewMatrixInverseTranspose " +
			"gl_ProjectionMatrix gl_ProjectionMatrixInverse gl_ProjectionMatrixTranspose gl_ProjectionMatrixInverseTranspose " +
			"gl_ModelViewProjectionMatrix gl_ModelViewProjectionMatrixInverse gl_ModelViewProjectionMatrixTranspose " +
			"gl_ModelViewProjectionMatrixInverseTranspose", "uniform mat4", undecorated, anyStage, &compatibility},
		{"gl_TextureMatrix gl_TextureMatrixInverse gl_TextureMatrixTranspose gl_TextureMatrixInverseTranspose",
			"uniform mat4[gl_MaxTextureCoords]", undecorated, anyStage, &compatibility},
		{"gl_NormalMatrix", "uniform mat3", undecorated, anyStage, &compatibility},
		{"gl_NormalScale", "uniform float", undecorated, anyStage, &compatibility},
		{"gl_ClipPlane", "uniform vec4[gl_MaxClipPlanes]", undecorated, anyStage, &compatibility},
		{"gl_Point", "uniform gl_PointParameters", undecorated, anyStage, &compatibility},
		{"gl_FrontMaterial gl_BackMaterial", "uniform gl_MaterialParameters", undecorated, anyStage, &compatibility},
		{"gl_LightSource", "uniform gl_LightSourceParameters[gl_MaxLights]", undecorated, anyStage, &compatibility},
		{"gl_LightModel", "uniform gl_LightModelParameters", undecorated, anyStage, &compatibility},
		{"gl_FrontLightModelProduct gl_BackLightModelProduct", "uniform gl_LightModelProducts", undecorated, anyStage, &compatibility},
		{"gl_FrontLightProduct gl_BackLightProduct", "uniform gl_LightProducts[gl_MaxLights]", undecorated, anyStage, &compatibility},
		{"gl_TextureEnvColor", "uniform vec4[gl_MaxTextureImageUnits]", undecorated, anyStage, &compatibility},
		{"gl_EyePlaneS gl_EyePlaneT gl_EyePlaneR gl_EyePlaneQ gl_ObjectPlaneS gl_ObjectPlaneT gl_ObjectPlaneR gl_ObjectPlaneQ",
			"uniform vec4[gl_MaxTextureCoords]", undecorated, anyStage, &compatibility},
		{"gl_Fog", "uniform gl_FogParameters", undecorated, anyStage, &compatibility},
	},
	functions: []function{
		{"ftransform", "highp vec4()", once, &need{Stages: vertex, And: &compatibility}, lacking("fixed-function transform")},
		{"noise1", "float(T)", f32 | shortOnly, &noise, lacking("noise functions")},
		{"noise2", "vec2(T)", f32 | shortOnly, &noise, lacking("noise functions")},
		{"noise3", "vec3(T)", f32 | shortOnly, &noise, lacking("noise functions")},
		{"noise4", "vec4(T)", f32 | shortOnly, &noise, lacking("noise functions")},
	},
}
