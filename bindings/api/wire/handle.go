package wire

import (
	"reflect"
	"sync"
)

// A Handle stands for an object that stays in Go. 0 stands for none.
type Handle int64

// firstHandle is so high that an index, passed by mistake, is no handle.
const firstHandle = 1_000_000

type handles struct {
	mu      sync.Mutex
	issued  Handle
	objects map[Handle]any
	busy    map[any]chan struct{} // the objects whose methods are running
}

// Release forgets a handle, and cancels it if it is a context or a job.
// One that is unknown is ignored.
func (s *Session) Release(handle Handle) {
	h := &s.handles
	h.mu.Lock()
	defer h.mu.Unlock()
	if j, ok := h.objects[handle].(*job); ok {
		j.cancel()
	}
	delete(h.objects, handle)
}

func (h *handles) add(object any) Handle {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.objects == nil {
		h.objects, h.busy = map[Handle]any{}, map[any]chan struct{}{}
	}
	h.issued++
	h.objects[firstHandle+h.issued] = object
	return firstHandle + h.issued
}

func (h *handles) get(handle Handle) any {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.objects[handle]
}

// lock waits until no other method of the object is running.
func (h *handles) lock(object any) (unlock func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for other := h.busy[object]; other != nil; other = h.busy[object] {
		h.mu.Unlock()
		<-other
		h.mu.Lock()
	}
	done := make(chan struct{})
	h.busy[object] = done
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.busy, object)
		close(done)
	}
}

func isHandle(t reflect.Type) bool {
	if t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct {
		return false
	}
	for field := range t.Elem().Fields() {
		if field.IsExported() {
			return false
		}
	}
	return true
}

// crossing returns t with references in place of objects.
func crossing(t reflect.Type) reflect.Type {
	if isHandle(t) {
		return reflect.TypeFor[reference]()
	} else if t.Kind() == reflect.Slice && crossing(t.Elem()) != t.Elem() {
		return reflect.SliceOf(crossing(t.Elem()))
	}
	return t
}

// export returns a result with new handles in place of its objects.
func (h *handles) export(value reflect.Value) any {
	switch {
	case !value.IsValid():
		return nil
	case crossing(value.Type()) == value.Type():
		return value.Interface()
	case value.Kind() == reflect.Slice:
		list := make([]any, value.Len())
		for i := range list {
			list[i] = h.export(value.Index(i))
		}
		return list
	}
	return h.add(value.Interface())
}
