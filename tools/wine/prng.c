// Go's runtime takes its random bytes from ProcessPrng in bcryptprimitives.dll,
// which Wine 8.0 lacks. This is that library, over the older call that Wine has.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
	return size <= MAXDWORD && RtlGenRandom(data, (ULONG)size);
}
