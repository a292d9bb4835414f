# One image for every service. Its dependencies are the locked ones.
# The full image has a compiler, which pycld2 needs on Arm.
FROM python:3.13 AS builder
RUN pip install --no-cache-dir uv
ENV UV_COMPILE_BYTECODE=1 UV_PROJECT_ENVIRONMENT=/opt/topicarta UV_PYTHON_DOWNLOADS=never
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable

FROM python:3.13-slim
# Numba keeps the compiled kernels in .cache. A volume mounted there takes the folder's owner.
RUN useradd --create-home --uid 10001 topicarta \
    && install -d -o topicarta /home/topicarta/.cache
COPY --from=builder /opt/topicarta /opt/topicarta
ENV PATH=/opt/topicarta/bin:$PATH
USER 10001
WORKDIR /home/topicarta
ENTRYPOINT ["topicarta"]
