package vulkan

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"unsafe"

	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// device is a job.Runtime.
type device struct {
	*physical
	instance *instance

	mutex    sync.Mutex // also guards the lifetimes of logical devices and their objects
	current  *logical   // nil until it is needed, and after it is lost
	logicals int        // that still exist
	closed   bool
}

// logical is a VkDevice, with every feature that it and the known extensions offer.
type logical struct {
	*vk.API
	*physical
	owner         *device
	device, queue vk.Handle
	features      *vk.Features

	queueMutex sync.Mutex
	allocator  allocator
	objects    map[*object]bool
	retired    error // why nothing more may start on it; it is destroyed with its last object
}

var errClosed = errors.New("the device is closed")

func (d *device) Name() string { return d.Info.Name }

// Close frees the device, or leaves that to the last work under way: a shader cannot be stopped.
func (d *device) Close() error {
	d.mutex.Lock()
	l, unused := d.current, !d.closed && d.logicals == 0
	d.closed = true
	d.mutex.Unlock()
	if unused {
		d.instance.destroy()
	} else if l != nil {
		l.retire(errClosed)
	}
	return nil
}

// retire closes every object, and has the next work start on a new logical device.
func (l *logical) retire(why error) {
	d := l.owner
	d.mutex.Lock()
	if l.retired != nil {
		d.mutex.Unlock()
		return
	}
	l.retired, d.current = why, nil
	objects := append(slices.Collect(maps.Keys(l.objects)), l.newObject(true)) // one more, in case there is none
	d.mutex.Unlock()
	for _, o := range objects {
		o.Close()
	}
}

// forget notes that an object has been destroyed.
func (l *logical) forget(o *object) {
	d := l.owner
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if delete(l.objects, o); l.retired == nil || len(l.objects) > 0 {
		return
	}
	l.allocator.destroy()
	l.DestroyDevice(l.device, 0)
	if d.logicals--; d.closed && d.logicals == 0 {
		d.instance.destroy()
	}
}

// begin returns an empty object, with a reference for the caller to release.
func (d *device) begin() (*object, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.closed {
		return nil, errClosed
	}
	if d.current == nil {
		l, err := d.newLogical()
		if err != nil {
			return nil, err
		}
		d.current, d.logicals = l, d.logicals+1
	}
	return d.current.newObject(false), nil
}

func (d *device) newLogical() (*logical, error) {
	l := &logical{API: d.instance.API, physical: d.physical, owner: d, objects: map[*object]bool{}, features: &vk.Features{Type: vk.TypeFeatures10}}
	l.allocator.logical = l
	extensions, kinds := d.wanted()
	for _, t := range kinds {
		l.features.Next = &vk.Features{Type: t, Next: l.features.Next}
	}
	l.GetPhysicalDeviceFeatures2(d.handle, l.features)
	var names []*byte
	for _, name := range extensions {
		names = append(names, vk.Text(name))
	}
	queue := &vk.DeviceQueueCreateInfo{Type: vk.TypeDeviceQueueCreateInfo, QueueFamilyIndex: d.family, QueueCount: 1, QueuePriorities: new(float32(1))}
	info := &vk.DeviceCreateInfo{
		Type: vk.TypeDeviceCreateInfo, Next: unsafe.Pointer(l.features), QueueCreateInfoCount: 1, QueueCreateInfos: queue,
		EnabledExtensionCount: vk.Count(names), EnabledExtensionNames: vk.First(names),
	}
	if result := l.CreateDevice(d.handle, info, 0, &l.device); result != vk.Success {
		return nil, fmt.Errorf("%s did not open: %w", d.Name(), result)
	}
	l.GetDeviceQueue(l.device, d.family, 0, &l.queue)
	return l, nil
}
