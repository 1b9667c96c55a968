# An image for NVIDIA runners, which also works with no GPU. From the top of skyproof's source:
#
#   docker build -f ci/nvidia.Containerfile -t skyproof .
#   docker run --rm --gpus all skyproof skyproof devices

FROM debian:12 AS build
COPY . /src
WORKDIR /src
RUN rm -rf build && ci/install build package && ci/build -DSKYPROOF_TESTS=OFF \
    && cpack --config build/CPackConfig.cmake -B build/packages

FROM debian:12-slim
COPY --from=build /src/build/packages/skyproof_*.deb /tmp/
# The package brings GLVND, which dispatches, and Mesa. The container runtime mounts the host's NVIDIA libraries, which
# need libX11 and libXext even with no display.
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        /tmp/skyproof_*.deb libx11-6 libxext6 ca-certificates git git-lfs \
    && rm -rf /var/lib/apt/lists/*
# Some runtimes do not mount the file that tells GLVND of the driver.
RUN echo '{"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_nvidia.so.0"}}' \
    >/usr/share/glvnd/egl_vendor.d/10_nvidia.json
# Without "graphics", the runtime mounts no OpenGL at all.
ENV NVIDIA_DRIVER_CAPABILITIES=graphics,utility
