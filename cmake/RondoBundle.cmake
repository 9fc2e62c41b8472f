# Run at install time by rondo_install_bundle: copies shared libraries, and finds their licences.

cmake_policy(VERSION 3.29...4.4)

# Sets `package` and `texts` to the package that installed a file and its licence files, or to nothing. It knows the
# toolchain that ./dev makes, vcpkg's tree and Debian's packages.
function(rondo_find_licence file)
    set(package "")
    set(texts "")
    file(REAL_PATH "${file}" file)
    set(prefix "${file}")
    while(NOT package AND prefix MATCHES "^(.+)/[^/]*$")
        set(prefix "${CMAKE_MATCH_1}")
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${prefix}" OUTPUT_VARIABLE inside)
        if(IS_DIRECTORY "${prefix}/conda-meta")
            execute_process(
                COMMAND grep -rlF --include=*.json "\"${inside}\"" "${prefix}/conda-meta" OUTPUT_VARIABLE record)
            if(record MATCHES "([^/\n]+)-[^-/\n]+-[^-/\n]+\\.json\n")
                set(package "${CMAKE_MATCH_1}")
                # A few keep their licence elsewhere: libfreetype6 with freetype, and GCC's libraries with the compiler.
                string(REGEX REPLACE "^lib(.*[a-z])[0-9]+$" "\\1" parent "${package}")
                string(REGEX REPLACE "^lib(gcc|stdcxx)$" gcc parent "${parent}")
                if(NOT IS_DIRECTORY "${prefix}/.licences/${package}")
                    set(package "${parent}")
                endif()
                file(GLOB_RECURSE texts "${prefix}/.licences/${package}/*")
            endif()
        elseif(IS_DIRECTORY "${prefix}/../vcpkg/info")
            file(GLOB records "${prefix}/../vcpkg/info/*.list")
            foreach(record IN LISTS records)
                file(READ "${record}" listed)
                string(FIND "${listed}" "/${inside}\n" at)
                if(at GREATER -1 AND record MATCHES "/([^/_]+)_[^/]*$")
                    set(package "${CMAKE_MATCH_1}")
                    file(GLOB texts "${prefix}/share/${package}/copyright")
                endif()
            endforeach()
        endif()
    endwhile()
    if(NOT package)
        execute_process(COMMAND dpkg-query --search "${file}" OUTPUT_VARIABLE owner ERROR_QUIET)
        string(REGEX MATCH "^[a-z0-9.+-]+" package "${owner}")
        file(GLOB texts "/usr/share/doc/${package}/copyright")
    endif()
    return(PROPAGATE package texts)
endfunction()

function(rondo_bundle program libraries licences)
    set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
    set(needed "")
    if(program)
        # The C library, and whatever talks to the player's own display, GPU or sound server, must be the player's.
        set(system "ld-linux" "lib(c|m|dl|rt|pthread|resolv|util)\\.so" "lib(GL|EGL|OpenGL|vulkan|drm|gbm)"
                   "lib(X[a-z0-9]|xcb|xkb|wayland|decor)" "lib(asound|pulse|pipewire|dbus|udev)" "(api|ext)-ms-")
        list(TRANSFORM system PREPEND "^")
        file(GET_RUNTIME_DEPENDENCIES
             EXECUTABLES "${program}"
             RESOLVED_DEPENDENCIES_VAR needed
             PRE_EXCLUDE_REGEXES ${system}
             POST_EXCLUDE_REGEXES "[Ss]ystem32" "^/System/")
    endif()
    foreach(library IN LISTS needed)
        # Under the name that is asked for, and never as a link, which a zip may lose.
        cmake_path(GET library FILENAME name)
        file(REAL_PATH "${library}" real)
        file(INSTALL "${real}" DESTINATION "${CMAKE_INSTALL_PREFIX}/${libraries}" RENAME "${name}" USE_SOURCE_PERMISSIONS)
    endforeach()

    foreach(file IN LISTS needed ARGN)
        rondo_find_licence("${file}")
        if(NOT texts)
            message(WARNING "${file}: its licence was not found; install one in ${licences}/ before you hand this on")
            continue()
        endif()
        file(WRITE "${prefix}/${licences}/${package}.txt" "")
        foreach(text IN LISTS texts)
            file(READ "${text}" words)
            file(APPEND "${prefix}/${licences}/${package}.txt" "${words}\n")
        endforeach()
    endforeach()
endfunction()
