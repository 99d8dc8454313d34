package vulkan

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unsafe"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// device is a job.Backend.
type device struct {
	*vk.API
	*physical
	instance *instance

	mutex    sync.Mutex
	logicals map[string]*logical // by the extensions that they enable
	users    int                 // jobs that hold objects, abandoned ones included
	closed   bool
}

// logical is a VkDevice, with every feature that it and its extensions offer.
type logical struct {
	device, queue vk.Handle
	features      *vk.Features
}

func newDevice(in *instance, p *physical) *device {
	return &device{API: in.API, physical: p, instance: in, logicals: map[string]*logical{}}
}

func (d *device) Name() string { return d.Info.Name }

// Close frees the device, or leaves that to the last abandoned job: a shader cannot be stopped.
func (d *device) Close() error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if !d.closed {
		d.closed = true
		d.destroyIfIdle()
	}
	return nil
}

func (d *device) destroyIfIdle() {
	if d.closed && d.users == 0 {
		for _, l := range d.logicals {
			d.DestroyDevice(l.device, 0)
		}
		d.instance.destroy()
	}
}

// acquire returns a logical device that has the extensions. Call release when done with it.
func (d *device) acquire(extensions []extension) (*logical, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.closed {
		return nil, errors.New("the device is closed")
	}
	types, names := []uint32{vk.TypeFeatures11, vk.TypeFeatures12}, []string{}
	if d.version >= vk.Version13 {
		types = append(types, vk.TypeFeatures13)
	}
	for _, e := range extensions {
		if names = append(names, e.vulkan); e.features != 0 {
			types = append(types, e.features)
		}
	}
	key := strings.Join(names, " ")
	if d.logicals[key] == nil {
		l, err := d.newLogical(names, types)
		if err != nil {
			return nil, err
		}
		d.logicals[key] = l
	}
	d.users++
	return d.logicals[key], nil
}

func (d *device) release() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.users--
	d.destroyIfIdle()
}

func (d *device) newLogical(extensions []string, featureTypes []uint32) (*logical, error) {
	l := &logical{features: &vk.Features{Type: vk.TypeFeatures10}}
	for _, t := range featureTypes {
		l.features.Next = &vk.Features{Type: t, Next: l.features.Next}
	}
	d.GetPhysicalDeviceFeatures2(d.handle, l.features)
	if subset := "VK_KHR_portability_subset"; slices.Contains(d.extensions, subset) { // it must be enabled where it is offered
		extensions = append(extensions, subset)
	}
	var names []*byte
	for _, name := range extensions {
		names = append(names, vk.Text(name))
	}
	queue := &vk.DeviceQueueCreateInfo{Type: vk.TypeDeviceQueueCreateInfo, QueueFamilyIndex: d.family, QueueCount: 1, QueuePriorities: new(float32(1))}
	info := &vk.DeviceCreateInfo{
		Type: vk.TypeDeviceCreateInfo, Next: unsafe.Pointer(l.features), QueueCreateInfoCount: 1, QueueCreateInfos: queue,
		EnabledExtensionCount: vk.Count(names), EnabledExtensionNames: vk.First(names),
	}
	if result := d.CreateDevice(d.handle, info, 0, &l.device); result != vk.Success {
		return nil, fmt.Errorf("%s did not open: %w", d.Name(), result)
	}
	d.GetDeviceQueue(l.device, d.family, 0, &l.queue)
	return l, nil
}

// session holds the objects of one job. Its methods give up by panicking with a failure.
type session struct {
	*vk.API
	*job.Job
	*logical
	owner *device

	cleanups  []func()
	transfers []transfer
	staged    uint64 // bytes that the transfers need
	abandoned bool
}

type failure struct{ error }

// Run runs a job in a single submission.
func (d *device) Run(ctx context.Context, j *job.Job) (err error) {
	extensions, err := d.extensionsFor(j.Module)
	if err != nil {
		return err
	}
	s := &session{API: d.API, Job: j, owner: d}
	if s.logical, err = d.acquire(extensions); err != nil {
		return err
	}
	defer func() {
		if !s.abandoned {
			s.free()
		}
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	s.checkShader()
	s.checkLimits()
	return s.run(ctx)
}

func (s *session) free() {
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	s.owner.release()
}

func (s *session) must(what string, result vk.Result) {
	if result < vk.Success {
		panic(failure{fmt.Errorf("%s failed to %s: %w", s.owner.Name(), what, result)})
	}
}

func (s *session) lack(format string, args ...any) {
	panic(failure{job.Unsupportedf("%s lacks %s", s.owner.Name(), fmt.Sprintf(format, args...))})
}

// create makes an object that lasts as long as the session.
func create[Info any](s *session, what string, begin vk.Create[Info], end vk.Destroy, info Info) vk.Handle {
	var object vk.Handle
	s.must("make "+what, begin(s.device, &info, 0, &object))
	s.cleanups = append(s.cleanups, func() { end(s.device, object, 0) })
	return object
}

// execute submits what record adds to a command buffer, and waits for it.
func (s *session) execute(ctx context.Context, record func(commands vk.Handle)) error {
	pool := create(s, "a command pool", s.CreateCommandPool, s.DestroyCommandPool, vk.CommandPoolCreateInfo{Type: vk.TypeCommandPoolCreateInfo, QueueFamilyIndex: s.owner.family})
	fence := create(s, "a fence", s.CreateFence, s.DestroyFence, vk.FenceCreateInfo{Type: vk.TypeFenceCreateInfo})
	var commands vk.Handle
	s.must("make a command buffer", s.AllocateCommandBuffers(s.device, &vk.CommandBufferAllocateInfo{Type: vk.TypeCommandBufferAllocateInfo, CommandPool: pool, CommandBufferCount: 1}, &commands))
	s.must("record commands", s.BeginCommandBuffer(commands, &vk.CommandBufferBeginInfo{Type: vk.TypeCommandBufferBeginInfo}))
	record(commands)
	s.must("record commands", s.EndCommandBuffer(commands))

	s.owner.mutex.Lock()
	result := s.QueueSubmit(s.queue, 1, &vk.SubmitInfo{Type: vk.TypeSubmitInfo, CommandBufferCount: 1, CommandBuffers: &commands}, fence)
	s.owner.mutex.Unlock()
	s.must("take the job", result)
	wait := func() vk.Result { return s.WaitForFences(s.device, 1, &fence, 1, uint64(100*time.Millisecond)) }
	for result = wait(); result == vk.Timeout; result = wait() {
		if s.abandoned = ctx.Err() != nil; s.abandoned {
			go func() {
				for wait() == vk.Timeout {
				}
				s.free()
			}()
			return context.Cause(ctx)
		} else if s.Report != nil {
			s.Report(0, 0)
		}
	}
	s.must("run the shader", result)
	return nil
}
