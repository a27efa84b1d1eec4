# From the top of the checkout: docker build -f deploy/Dockerfile -t oldmaid .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/oldmaid \
    && /opt/oldmaid/bin/pip install --no-cache-dir --constraint /source/requirements.lock /source

FROM python:3.11-slim
RUN useradd --system --create-home --home-dir /data oldmaid
COPY --from=build /opt/oldmaid /opt/oldmaid
ENV PATH=/opt/oldmaid/bin:$PATH OLDMAID_DATA_DIR=/data PYTHONUNBUFFERED=1
USER oldmaid
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["oldmaid"]
CMD ["serve", "--host", "0.0.0.0"]
