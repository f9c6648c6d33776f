// The network through ONNX Runtime.

// Linking the library would add its start-up to every command, and only one needs it.
#define ORT_API_MANUAL_INIT
#include <onnxruntime_cxx_api.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <thread>

#include "io/model/session.hpp"
#include "system/native/library.hpp"

namespace pliant {
namespace {

void load_onnx_runtime() {
  // Once only, since other threads may be using it.
  static std::mutex turn;
  static bool is_loaded = false;
  const std::scoped_lock lock(turn);
  if (is_loaded) {
    return;
  }
  void* entry = library_function(PLIANT_ONNX_RUNTIME, "OrtGetApiBase");
  const OrtApi* api =
      entry != nullptr
          ? reinterpret_cast<decltype(&OrtGetApiBase)>(entry)()->GetApi(ORT_API_VERSION)
          : nullptr;
  if (api == nullptr) {
    throw Error(PLIANT_ONNX_RUNTIME " can't be loaded, or is too old", "install Pliant again");
  }
  Ort::InitApi(api);
  is_loaded = true;
}

auto catching(const auto& work) {
  try {
    return work();
  } catch (const Ort::Exception& error) {
    throw unrunnable_network(error.what());
  }
}

struct Inference {
  Bytes weights;  // the session may point into them
  Ort::Env environment{ORT_LOGGING_LEVEL_FATAL, "pliant"};
  Ort::Session session{nullptr};
};

// Empty if they are not floats.
std::vector<float> floats_of(const Ort::Value& output) {
  const Ort::TensorTypeAndShapeInfo info = output.GetTensorTypeAndShapeInfo();
  if (info.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) {
    return {};
  }
  const std::span values(output.GetTensorData<float>(), info.GetElementCount());
  return {values.begin(), values.end()};
}

Tensors run_session(Ort::Session& session, Feed& feed) {
  const std::array<std::int64_t, 4> shape = {1, 3, feed.height, feed.width};
  const Ort::Value input = Ort::Value::CreateTensor(
      Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeCPU), feed.colours.data(),
      feed.colours.size(), shape.data(), shape.size());
  const std::vector<Ort::Value> outputs = session.Run(Ort::RunOptions(), &feed.input, &input, 1,
                                                      feed.outputs.data(), feed.outputs.size());
  Tensors tensors;
  std::ranges::transform(outputs, tensors.begin(), floats_of);
  return tensors;
}

}  // namespace

Session open_session(std::span<const std::byte> graph, Bytes weights) {
  constexpr unsigned most_threads = 8;  // more only wait for each other
  load_onnx_runtime();
  return catching([&]() -> Session {
    const auto inference = std::make_shared<Inference>(std::move(weights));
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(
        static_cast<int>(std::min(std::thread::hardware_concurrency(), most_threads)));
    options.AddConfigEntry("session.intra_op.allow_spinning", "0");
    options.AddExternalInitializersFromFilesInMemory(
        {ORT_TSTR("model.safetensors")}, {reinterpret_cast<char*>(inference->weights.data())},
        {inference->weights.size()});
    inference->session = {inference->environment, graph.data(), graph.size(), options};
    return [inference](Feed feed) {
      return catching([&] { return run_session(inference->session, feed); });
    };
  });
}

}  // namespace pliant
