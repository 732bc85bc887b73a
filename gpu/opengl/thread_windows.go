package opengl

import "syscall"

var getCurrentThreadID = syscall.NewLazyDLL("kernel32.dll").NewProc("GetCurrentThreadId")

func threadID() uintptr {
	id, _, _ := syscall.SyscallN(getCurrentThreadID.Addr())
	return uintptr(uint32(id))
}
