//go:build unix

package opengl

import (
	"sync"

	"github.com/ebitengine/purego"
)

var pthreadSelf = sync.OnceValue(func() uintptr {
	address, err := purego.Dlsym(purego.RTLD_DEFAULT, "pthread_self")
	if err != nil {
		panic(err) // purego itself does not start without pthreads
	}
	return address
})

func threadID() uintptr {
	id, _, _ := purego.SyscallN(pthreadSelf())
	return id
}
