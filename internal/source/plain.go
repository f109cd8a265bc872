package source

// Decode returns a text file as UTF-8 with plain line feeds, however it was
// saved. What is not text gives an [*Error].
func Decode(data []byte) (string, error) { return decode(data) }
