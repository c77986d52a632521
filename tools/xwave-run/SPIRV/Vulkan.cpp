//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs a SPIR-V compute shader on the first Vulkan device. Buffer N is the
/// storage buffer at binding N of set 0, and the thread count replaces the
/// shader's own. The process ends after one launch, so nothing is released.
///
//===----------------------------------------------------------------------===//

#include "SPIRV/Module.h"
#include <algorithm>
#include <utility>
#include <vulkan/vulkan.h>

using namespace xwave;

static void check(const std::string &What, VkResult Status) {
  if (Status != VK_SUCCESS)
    fail(What + " failed with Vulkan error " + std::to_string(Status));
}

template <typename T> static T make(VkStructureType Kind) {
  T Structure = {};
  Structure.sType = Kind;
  return Structure;
}

namespace {

struct MappedBuffer {
  VkBuffer Handle;
  void *Contents;
};

struct Extension {
  const char *Name;
  /// The layout of a VkPhysicalDevice...Features structure with one feature.
  struct {
    VkStructureType Kind;
    void *Next = nullptr;
    VkBool32 IsPresent = VK_FALSE;
  } Feature;
};

class Device {
public:
  explicit Device(const SPIRVModule &Module);

  void checkLimits(const Launch &Request) const;
  MappedBuffer upload(const Bytes &Buffer) const;
  VkDescriptorSetLayout createSetLayout(uint32_t Count) const;
  VkDescriptorSet bind(VkDescriptorSetLayout Layout,
                       const std::vector<MappedBuffer> &Buffers) const;
  VkPipelineLayout createLayout(VkDescriptorSetLayout SetLayout) const;
  VkPipeline compile(const SPIRVModule &Module, VkPipelineLayout Layout,
                     const Launch &Request) const;
  void dispatch(VkPipeline Pipeline, VkPipelineLayout Layout,
                VkDescriptorSet Set, const Extent &Grid) const;

private:
  template <typename Info, typename Object>
  Object create(const char *What,
                VkResult (*Create)(VkDevice, const Info *,
                                   const VkAllocationCallbacks *, Object *),
                const Info &Description) const {
    Object Created = {};
    check(What, Create(Logical, &Description, nullptr, &Created));
    return Created;
  }

  VkPhysicalDevice Physical = {};
  VkDevice Logical = {};
  uint32_t Family = 0;
};

} // namespace

static VkPhysicalDevice findDevice() {
  auto Application =
      make<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
  Application.apiVersion = VK_API_VERSION_1_3;
  auto Info =
      make<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
  Info.pApplicationInfo = &Application;
  VkInstance Instance = {};
  VkPhysicalDevice First = {};
  uint32_t Count = 1;
  if (vkCreateInstance(&Info, nullptr, &Instance) != VK_SUCCESS ||
      vkEnumeratePhysicalDevices(Instance, &Count, &First) < VK_SUCCESS ||
      Count == 0)
    fail("there is no Vulkan device: name a driver in VK_DRIVER_FILES");

  VkPhysicalDeviceProperties Properties;
  vkGetPhysicalDeviceProperties(First, &Properties);
  if (Properties.apiVersion < VK_API_VERSION_1_3)
    fail(std::string(Properties.deviceName) + " lacks Vulkan 1.3");
  return First;
}

/// The extensions that \p Module needs of the device, each with its feature.
static std::vector<Extension> findExtensions(const SPIRVModule &Module) {
  // Debian 12's headers are older than these.
  static const std::pair<const char *, Extension> Known[] = {
      {"SPV_KHR_maximal_reconvergence",
       {"VK_KHR_shader_maximal_reconvergence", {VkStructureType(1000434000)}}},
      {"SPV_KHR_float_controls2",
       {"VK_KHR_shader_float_controls2", {VkStructureType(1000528000)}}}};
  std::vector<Extension> Needed;
  for (const auto &[Name, Counterpart] : Known)
    if (Module.hasExtension(Name))
      Needed.push_back(Counterpart);
  return Needed;
}

Device::Device(const SPIRVModule &Module) : Physical(findDevice()) {
  uint32_t Count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(Physical, &Count, nullptr);
  std::vector<VkQueueFamilyProperties> Families(Count);
  vkGetPhysicalDeviceQueueFamilyProperties(Physical, &Count, Families.data());
  while (Family < Count &&
         !(Families[Family].queueFlags & VK_QUEUE_COMPUTE_BIT))
    ++Family;
  if (Family == Count)
    fail("the Vulkan device cannot compute");

  // Enable all that the device has.
  auto Features13 = make<VkPhysicalDeviceVulkan13Features>(
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
  auto Features12 = make<VkPhysicalDeviceVulkan12Features>(
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
  auto Features11 = make<VkPhysicalDeviceVulkan11Features>(
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES);
  auto Features = make<VkPhysicalDeviceFeatures2>(
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
  Features.pNext = &Features11;
  Features11.pNext = &Features12;
  Features12.pNext = &Features13;
  std::vector<Extension> Extensions = findExtensions(Module);
  for (Extension &Needed : Extensions)
    Needed.Feature.Next = std::exchange(Features13.pNext, &Needed.Feature);
  vkGetPhysicalDeviceFeatures2(Physical, &Features);
  std::vector<const char *> Names;
  for (const auto &[Name, Feature] : Extensions) {
    if (!Feature.IsPresent)
      fail(std::string("the module needs ") + Name +
           ", which the Vulkan device lacks");
    Names.push_back(Name);
  }

  float Priority = 1;
  auto Queue =
      make<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
  Queue.queueFamilyIndex = Family;
  Queue.queueCount = 1;
  Queue.pQueuePriorities = &Priority;
  auto Info = make<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
  Info.pNext = &Features;
  Info.queueCreateInfoCount = 1;
  Info.pQueueCreateInfos = &Queue;
  Info.enabledExtensionCount = Names.size();
  Info.ppEnabledExtensionNames = Names.data();
  check("opening the device",
        vkCreateDevice(Physical, &Info, nullptr, &Logical));
}

/// A driver does not check what it is given.
void Device::checkLimits(const Launch &Request) const {
  auto Sizes = make<VkPhysicalDeviceVulkan13Properties>(
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES);
  auto Properties = make<VkPhysicalDeviceProperties2>(
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
  Properties.pNext = &Sizes;
  vkGetPhysicalDeviceProperties2(Physical, &Properties);

  std::string Name = Properties.properties.deviceName;
  const VkPhysicalDeviceLimits &Limits = Properties.properties.limits;
  auto Limit = [&](uint64_t Count, uint32_t Max, const char *What) {
    if (Count > Max)
      fail(Name + " runs at most " + std::to_string(Max) + What);
  };
  Limit(volume(Request.Threads), Limits.maxComputeWorkGroupInvocations,
        " threads");
  for (size_t Axis = 0; Axis != Request.Grid.size(); ++Axis) {
    Limit(Request.Threads[Axis], Limits.maxComputeWorkGroupSize[Axis],
          " threads along an axis");
    Limit(Request.Grid[Axis], Limits.maxComputeWorkGroupCount[Axis],
          " workgroups along an axis");
  }
  unsigned Size = Request.SubgroupSize.value_or(Sizes.minSubgroupSize);
  if (Size < Sizes.minSubgroupSize || Size > Sizes.maxSubgroupSize ||
      Size & (Size - 1))
    fail(Name + " has subgroups of " + std::to_string(Sizes.minSubgroupSize) +
         " to " + std::to_string(Sizes.maxSubgroupSize) + " lanes, not " +
         std::to_string(Size));
}

MappedBuffer Device::upload(const Bytes &Buffer) const {
  auto Info = make<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
  Info.size = std::max<size_t>(Buffer.size(), 1);
  Info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
  MappedBuffer Copy = {create("creating a buffer", vkCreateBuffer, Info),
                       nullptr};

  VkMemoryRequirements Needs;
  vkGetBufferMemoryRequirements(Logical, Copy.Handle, &Needs);
  VkPhysicalDeviceMemoryProperties Memories;
  vkGetPhysicalDeviceMemoryProperties(Physical, &Memories);
  constexpr VkMemoryPropertyFlags Shared = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  auto Allocation =
      make<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
  Allocation.allocationSize = Needs.size;
  // Vulkan promises every buffer such a type.
  uint32_t &Type = Allocation.memoryTypeIndex;
  while (!(Needs.memoryTypeBits >> Type & 1) ||
         (Memories.memoryTypes[Type].propertyFlags & Shared) != Shared)
    ++Type;

  VkDeviceMemory Memory = create("allocating", vkAllocateMemory, Allocation);
  check("placing a buffer",
        vkBindBufferMemory(Logical, Copy.Handle, Memory, 0));
  check("mapping a buffer",
        vkMapMemory(Logical, Memory, 0, VK_WHOLE_SIZE, 0, &Copy.Contents));
  std::copy(Buffer.begin(), Buffer.end(),
            static_cast<uint8_t *>(Copy.Contents));
  return Copy;
}

VkDescriptorSetLayout Device::createSetLayout(uint32_t Count) const {
  std::vector<VkDescriptorSetLayoutBinding> Bindings;
  for (uint32_t I = 0; I < Count; ++I)
    Bindings.push_back({I, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                        VK_SHADER_STAGE_COMPUTE_BIT, nullptr});
  auto Info = make<VkDescriptorSetLayoutCreateInfo>(
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
  Info.bindingCount = Count;
  Info.pBindings = Bindings.data();
  return create("describing the buffers", vkCreateDescriptorSetLayout, Info);
}

VkDescriptorSet Device::bind(VkDescriptorSetLayout Layout,
                             const std::vector<MappedBuffer> &Buffers) const {
  VkDescriptorPoolSize Room = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                               std::max<uint32_t>(Buffers.size(), 1)};
  auto Pool = make<VkDescriptorPoolCreateInfo>(
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
  Pool.maxSets = 1;
  Pool.poolSizeCount = 1;
  Pool.pPoolSizes = &Room;
  auto Info = make<VkDescriptorSetAllocateInfo>(
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
  Info.descriptorPool = create("creating a pool", vkCreateDescriptorPool, Pool);
  Info.descriptorSetCount = 1;
  Info.pSetLayouts = &Layout;
  VkDescriptorSet Set = {};
  check("creating a set", vkAllocateDescriptorSets(Logical, &Info, &Set));

  for (size_t I = 0; I < Buffers.size(); ++I) {
    VkDescriptorBufferInfo Whole = {Buffers[I].Handle, 0, VK_WHOLE_SIZE};
    auto Write =
        make<VkWriteDescriptorSet>(VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET);
    Write.dstSet = Set;
    Write.dstBinding = I;
    Write.descriptorCount = 1;
    Write.descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    Write.pBufferInfo = &Whole;
    vkUpdateDescriptorSets(Logical, 1, &Write, 0, nullptr);
  }
  return Set;
}

VkPipelineLayout Device::createLayout(VkDescriptorSetLayout SetLayout) const {
  auto Info = make<VkPipelineLayoutCreateInfo>(
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
  Info.setLayoutCount = 1;
  Info.pSetLayouts = &SetLayout;
  return create("creating the layout", vkCreatePipelineLayout, Info);
}

VkPipeline Device::compile(const SPIRVModule &Module, VkPipelineLayout Layout,
                           const Launch &Request) const {
  SPIRVModule::Words Code = Module.encode();
  auto Shader = make<VkShaderModuleCreateInfo>(
      VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
  Shader.codeSize = Code.size() * sizeof(Code[0]);
  Shader.pCode = Code.data();

  auto Info = make<VkComputePipelineCreateInfo>(
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
  Info.layout = Layout;
  VkPipelineShaderStageCreateInfo &Stage = Info.stage;
  Stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
  Stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
  Stage.module = create("loading the module", vkCreateShaderModule, Shader);
  Stage.pName = Request.Kernel.c_str();
  auto Size = make<VkPipelineShaderStageRequiredSubgroupSizeCreateInfo>(
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO);
  if (Request.SubgroupSize) {
    Size.requiredSubgroupSize = *Request.SubgroupSize;
    Stage.pNext = &Size;
    if (Request.Threads[0] % *Request.SubgroupSize == 0)
      Stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
  }
  VkPipeline Pipeline = {};
  check("compiling the module",
        vkCreateComputePipelines(Logical, {}, 1, &Info, nullptr, &Pipeline));
  return Pipeline;
}

void Device::dispatch(VkPipeline Pipeline, VkPipelineLayout Layout,
                      VkDescriptorSet Set, const Extent &Grid) const {
  auto Pool =
      make<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
  Pool.queueFamilyIndex = Family;
  auto Info = make<VkCommandBufferAllocateInfo>(
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
  Info.commandPool = create("creating a pool", vkCreateCommandPool, Pool);
  Info.commandBufferCount = 1;
  VkCommandBuffer Commands = {};
  check("creating commands",
        vkAllocateCommandBuffers(Logical, &Info, &Commands));

  auto Begin = make<VkCommandBufferBeginInfo>(
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
  check("recording", vkBeginCommandBuffer(Commands, &Begin));
  vkCmdBindPipeline(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Pipeline);
  vkCmdBindDescriptorSets(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Layout, 0,
                          1, &Set, 0, nullptr);
  vkCmdDispatch(Commands, Grid[0], Grid[1], Grid[2]);
  auto ToHost = make<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
  ToHost.srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT;
  ToHost.dstAccessMask = VK_ACCESS_HOST_READ_BIT;
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &ToHost, 0, nullptr, 0,
                       nullptr);
  check("recording", vkEndCommandBuffer(Commands));

  VkQueue Queue = {};
  vkGetDeviceQueue(Logical, Family, 0, &Queue);
  auto Submit = make<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
  Submit.commandBufferCount = 1;
  Submit.pCommandBuffers = &Commands;
  check("the launch", vkQueueSubmit(Queue, 1, &Submit, {}));
  check("the kernel", vkQueueWaitIdle(Queue));
}

static void checkBindings(const SPIRVModule &Module, uint32_t Entry,
                          const Launch &Request) {
  std::set<uint32_t> Used = Module.findPointers(Entry);
  for (const SPIRVModule::Words &Decoration : Module.find(spv::OpDecorate)) {
    if (Decoration.size() != 3 || !Used.count(Decoration[0]))
      continue;
    std::string Number = std::to_string(Decoration[2]);
    if (Decoration[1] == spv::DecorationDescriptorSet && Decoration[2] != 0)
      fail("the kernel uses set " + Number + ", and the buffers are in set 0");
    if (Decoration[1] == spv::DecorationBinding &&
        Decoration[2] >= Request.Arguments.size())
      fail("the kernel uses binding " + Number + ", which has no buffer");
  }
}

static void run(Launch &Request) {
  Request.refuseSimulatorOptions();
  std::vector<Bytes *> Buffers = Request.buffers();
  if (Buffers.size() != Request.Arguments.size() || Request.SharedBytes)
    fail("a shader takes only buffers, and sizes its own shared memory");
  SPIRVModule Module(Request.Module);
  uint32_t Entry = Module.findEntryPoint(Request.Kernel);
  checkBindings(Module, Entry, Request);
  Module.setMode(Entry, spv::ExecutionModeLocalSize,
                 {Request.Threads.begin(), Request.Threads.end()});

  Device GPU(Module);
  GPU.checkLimits(Request);
  std::vector<MappedBuffer> Copies;
  Copies.reserve(Buffers.size());
  for (const Bytes *Buffer : Buffers)
    Copies.push_back(GPU.upload(*Buffer));
  VkDescriptorSetLayout SetLayout = GPU.createSetLayout(Copies.size());
  VkPipelineLayout Layout = GPU.createLayout(SetLayout);
  GPU.dispatch(GPU.compile(Module, Layout, Request), Layout,
               GPU.bind(SetLayout, Copies), Request.Grid);

  for (size_t I = 0; I < Copies.size(); ++I)
    std::copy_n(static_cast<uint8_t *>(Copies[I].Contents), Buffers[I]->size(),
                Buffers[I]->begin());
}

static bool isShaderModule(std::string_view Module) {
  return SPIRVModule::declares(Module, spv::CapabilityShader);
}

const Launcher xwave::VulkanDriver = {"a SPIR-V shader", isShaderModule, run};
