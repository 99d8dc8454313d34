package vulkan

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// object owns Vulkan objects that are freed together, when the last reference to it goes:
// that of the user who keeps it, of the call that makes it, or of a batch that uses it.
type object struct {
	*logical
	references int  // guarded by the device's mutex, as is kept
	kept       bool // one of the references is Close's to release

	mutex    sync.Mutex // guards cleanups, where they grow after the object is shared
	cleanups []func()
}

// newObject needs the device's mutex.
func (l *logical) newObject(kept bool) *object {
	o := &object{logical: l, references: 1, kept: kept}
	l.objects[o] = true
	return o
}

// build makes an object that lasts until it is closed.
func (d *device) build(fill func(o *object)) (err error) {
	o, err := d.begin()
	if err != nil {
		return err
	}
	defer o.release()
	defer catch(&err)
	fill(o)
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if o.retired == nil {
		o.references, o.kept = o.references+1, true
	}
	return o.retired
}

// Close gives up the user's reference.
func (o *object) Close() {
	o.owner.mutex.Lock()
	kept := o.kept
	o.kept = false
	o.owner.mutex.Unlock()
	if kept {
		o.release()
	}
}

// hold keeps another object for as long as o lasts.
func (o *object) hold(other *object) {
	o.owner.mutex.Lock()
	defer o.owner.mutex.Unlock()
	if other.retired != nil {
		panic(failure{other.retired})
	} else if !other.kept {
		panic(failure{errors.New("a buffer, a texture or a kernel was closed while it was being submitted")})
	}
	other.references++
	o.onFree(other.release)
}

func (o *object) release() {
	o.owner.mutex.Lock()
	o.references--
	last := o.references == 0
	o.owner.mutex.Unlock()
	if last {
		for _, cleanup := range slices.Backward(o.cleanups) {
			cleanup()
		}
		o.forget(o)
	}
}

func (o *object) onFree(cleanup func()) { o.cleanups = append(o.cleanups, cleanup) }

// create makes a Vulkan object that lasts as long as o.
func create[Info any](o *object, what string, begin vk.Create[Info], end vk.Destroy, info Info) vk.Handle {
	var made vk.Handle
	o.must(what, begin(o.device, &info, 0, &made))
	o.onFree(func() { end(o.device, made, 0) })
	return made
}

// failure is the panic with which this package gives up, since nearly every call into Vulkan can fail.
type failure struct{ error }

// catch, deferred, turns a failure into an error.
func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case failure:
		*err = cause.error
	default:
		panic(cause)
	}
}

// must checks the result of a call. The caller holds a reference to some object.
func (l *logical) must(what string, result vk.Result) {
	if result == vk.ErrorDeviceLost {
		l.retire(fmt.Errorf("%s was lost, and with it the buffers, textures and kernels made before; make them again", l.Name))
	}
	if result < vk.Success {
		panic(failure{fmt.Errorf("%s failed to %s: %w", l.Name, what, result)})
	}
}

func (l *logical) lack(format string, args ...any) {
	panic(failure{job.Unsupportedf("%s lacks %s", l.Name, fmt.Sprintf(format, args...))})
}

func (l *logical) limit(name string, limit uint32, need int) {
	if int64(need) > int64(limit) {
		panic(failure{job.Unsupportedf("%s has a %s of %d, but the job needs %d", l.Name, name, limit, need)})
	}
}

func refuse(what string) {
	panic(failure{job.Unsupportedf("%s can be run only by the interpreter", what)})
}
