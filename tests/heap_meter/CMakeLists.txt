add_library(gridroute_heap_meter OBJECT heap_meter.cpp)
gridroute_configure(gridroute_heap_meter)
target_include_directories(gridroute_heap_meter INTERFACE .)
target_link_options(gridroute_heap_meter INTERFACE LINKER:--wrap=malloc,--wrap=calloc,--wrap=posix_memalign
                    LINKER:--wrap=free)
