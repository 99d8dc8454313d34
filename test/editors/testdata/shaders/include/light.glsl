struct Light { vec3 color; float power; };

// The light's colour, at its power.
vec3 shade(Light light) { return light.color * light.power; }
