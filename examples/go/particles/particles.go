// Package particles moves particles under gravity, and bounces them off the floor.
package particles

import "github.com/goshade/goshade/gpu"

// GroupSize is the number of particles that one workgroup moves.
const GroupSize = 32

// Particle is the same 32 bytes on the host and on a device, where a Vec3 starts at a multiple of 16.
type Particle struct {
	Position gpu.Vec3
	Age      float32
	Velocity gpu.Vec3
	Bounces  uint32
}

// World is what all particles share.
type World struct {
	Gravity     gpu.Vec3
	Restitution float32 // the part of its speed that a particle keeps in a bounce
}

// StepIO holds the resources of Step.
type StepIO struct {
	Particles []Particle `gpu:"binding=0"`
	World     World      `gpu:"uniform,binding=1"`
	Seconds   float32    `gpu:"push"`
}

// Step advances every particle by Seconds.
//
//gpu:compute size=GroupSize
func Step(c gpu.Compute, io *StepIO) {
	if int(c.Global.X) < len(io.Particles) {
		io.Particles[c.Global.X].advance(io.World, io.Seconds)
	}
}

func (p *Particle) advance(world World, seconds float32) {
	p.Age += seconds
	p.Velocity = p.Velocity.Add(world.Gravity.Scale(seconds))
	p.Position = p.Position.Add(p.Velocity.Scale(seconds))
	if p.Position.Y < 0 {
		p.Position.Y = -p.Position.Y
		p.Velocity = gpu.Reflect(p.Velocity, gpu.V3(0, 1, 0)).Scale(world.Restitution)
		p.Bounces++
	}
}
