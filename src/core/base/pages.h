// Memory that is still owned but will not be read again.
#pragma once

#include <cstddef>

namespace exactroc {

// Lets the system have it back early. Its contents are undefined afterwards.
void discard_pages(void* data, std::size_t bytes);

}  // namespace exactroc
